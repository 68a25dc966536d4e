// Package viewer copies the world into the bounded structs of package view. It only reads.
package viewer

import (
	"strconv"

	"kafkasandbox/engine/internal/broker"
	"kafkasandbox/engine/internal/controller"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/settings"
	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/internal/world"
	"kafkasandbox/engine/view"
)

// Stage is everything but the partitions.
func Stage(w *world.World) view.Stage {
	stage := view.Stage{
		Start: int64(w.Start), Now: int64(w.Now()), Producers: producers(w), Topics: topics(w), Groups: groups(w),
	}
	for _, each := range w.Brokers {
		stage.Brokers = append(stage.Brokers, brokerCard(w, each))
	}
	for _, fault := range w.Env.Network.Faults {
		stage.Faults = append(stage.Faults, view.Fault{
			A: endpoint(w, fault.A), B: endpoint(w, fault.B), Cut: fault.Cut, Delay: int64(fault.Delay),
		})
	}
	return stage
}

func brokerCard(w *world.World, b *broker.Broker) view.Broker {
	registration := w.Image().Broker(b.ID)
	shown := view.Broker{
		ID: b.ID, Life: view.Running, Fenced: registration == nil || registration.Fenced,
		Settings: overrides(b.Settings().Overrides),
	}
	switch {
	case b.Crashed():
		shown.Life = view.Crashed
	case b.ShuttingDown():
		shown.Life = view.Stopping
	case !b.Running():
		shown.Life = view.Stopped
	}
	session := countdown(view.SessionTimer, controller.SessionEnds(w.Env, b.ID), w.Controller.Settings().BrokerSessionTimeout)
	if !b.Serving() || silent(w, session, b.Settings().BrokerHeartbeatInterval) {
		shown.Timer = session
	}
	return shown
}

// silent reports whether a session has missed a heartbeat. Until then its countdown is only noise.
func silent(w *world.World, session view.Timer, heartbeat sim.Duration) bool {
	const lateness = 100 * sim.Millisecond
	return w.Now().Sub(sim.Time(session.Started)) > heartbeat+lateness
}

// endpoint spells an address as the network command does.
func endpoint(w *world.World, address node.ID) string {
	if client := w.ClientAt(address); client != nil {
		return client.Name
	}
	if address == node.Controller {
		return "controller"
	}
	return "broker-" + strconv.Itoa(int(address))
}

func countdown(kind view.TimerKind, due sim.Time, length sim.Duration) view.Timer {
	if due == sim.Never {
		return view.Timer{}
	}
	return view.Timer{Kind: kind, Started: int64(due) - int64(length), Due: int64(due)}
}

// moment turns sim.Never into the views' 0.
func moment(at sim.Time) int64 {
	if at == sim.Never {
		return 0
	}
	return int64(at)
}

func overrides(list settings.Overrides) (shown []view.Override) {
	for _, override := range list {
		shown = append(shown, view.Override(override))
	}
	return shown
}
