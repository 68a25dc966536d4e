package ui

import (
	"slices"

	"github.com/vugu/vugu"

	"kafkasandbox/engine"
	"kafkasandbox/engine/text"
	"kafkasandbox/engine/view"
)

const brokersPlace = "brokers"

var commonBrokerSettings = []string{"advertised.listeners", "auto.create.topics.enable", "log.retention.check.interval.ms", "replica.lag.time.max.ms"}

// BrokerBar shows each broker as a button that opens its menu.
type BrokerBar struct{ *App }

// FaultList shows the links that are cut or slow.
type FaultList struct{ *App }

func brokerAddress(id int32) string { return "broker-" + decimal(id) }

func (a *App) broker(id int32) view.Broker {
	index := slices.IndexFunc(a.stage.Brokers, func(broker view.Broker) bool { return broker.ID == id })
	if index < 0 {
		return view.Broker{ID: id, Life: view.Stopped}
	}
	return a.stage.Brokers[index]
}

func isUp(broker view.Broker) bool {
	return broker.Life == view.Running || broker.Life == view.Stopping
}

func (a *App) brokerState(broker view.Broker) badge {
	switch {
	case broker.Life != view.Running:
		return badge{"badge bad", a.t("life." + string(broker.Life))}
	case broker.Fenced:
		return badge{"badge warn", a.t("broker.fenced")}
	}
	return badge{"badge good", a.t("broker.up")}
}

func (c *BrokerBar) brokerButton(broker view.Broker) vugu.Builder {
	state, name := c.brokerState(broker), c.count("broker.name", int64(broker.ID))
	menu := c.menu("broker.menu:"+decimal(broker.ID), name, func() []Action { return c.brokerActions(broker) })
	if menu.Do == nil {
		menu = Action{ID: "broker.menu:" + decimal(broker.ID), Disabled: true}
	}
	menu.Hint, menu.Icon = menu.Label, ""
	return &Button{c.App, menu.labelled(decimal(broker.ID) + " " + state.words).as(state.class)}
}

func (a *App) brokerAction(what string, broker view.Broker) Action {
	id := decimal(broker.ID)
	return a.action("broker."+what, id, lifeControl, a.runs(brokersPlace, "broker", what, id))
}

func (a *App) brokerActions(broker view.Broker) []Action {
	id := decimal(broker.ID)
	return []Action{
		a.brokerAction("start", broker).onlyIf(!isUp(broker)),
		a.brokerAction("stop", broker).onlyIf(isUp(broker)),
		a.brokerAction("crash", broker).as("bad").onlyIf(isUp(broker)),
		a.action("broker.restart", id, settingsControl, func() { a.openBrokerSettings(broker) }),
		a.action("network.break", id, networkControl, func() { a.openLinkForm(brokerAddress(broker.ID)) }),
	}
}

func (c *BrokerBar) clusterButton() vugu.Builder {
	return c.button(c.menu("cluster.menu", c.t("brokers.title"), func() []Action {
		election := c.runs(brokersPlace, "kafka-leader-election.sh", "--election-type", "preferred", "--all-topic-partitions")
		return []Action{
			c.action("cluster.elect", "", replicasControl, election),
			c.action("network.break", "", networkControl, func() { c.openLinkForm("") }),
			c.action("cluster.new", "", removeControl, c.openNewCluster),
		}
	}))
}

func (a *App) openBrokerSettings(broker view.Broker) {
	fields := a.settingFields(view.BrokerScope, "", broker.Settings, commonBrokerSettings...)
	a.openForm(decimal(broker.ID), &Form{id: "broker-settings", fields: fields, line: func() string {
		return spaced(engine.Line("broker", "restart", decimal(broker.ID)), configOptions(fields))
	}})
}

func (a *App) openNewCluster() {
	brokers := a.field("field.brokers", "brokers", "3")
	latency := a.latencyFields()
	fields := slices.Concat([]*Field{brokers}, latency, a.settingFields(view.BrokerScope, "", nil))
	a.openForm("", &Form{id: "new-cluster", fields: fields, line: func() string {
		return spaced("cluster", brokers.option(), editedOptions(latency...), configOptions(fields))
	}})
}

func (a *App) openLinkForm(from string) {
	ends := namesOf(a.stage.Brokers, func(broker view.Broker) string { return brokerAddress(broker.ID) })
	ends = slices.Concat(ends, []string{"controller"}, a.clientNames())
	one := a.field("field.link-from", "from", from).among(plainChoices(ends...)...)
	other := a.field("field.link-to", "to", ends[(slices.Index(ends, one.Value)+1)%len(ends)]).among(plainChoices(ends...)...)
	delay := a.field("field.link-delay", "delay", "")
	a.openForm("", &Form{id: "link", fields: []*Field{one, other, delay}, line: func() string {
		if delay.trimmed() == "" {
			return engine.Line("network", "cut", one.Value, other.Value)
		}
		return engine.Line("network", "delay", one.Value, other.Value, delay.trimmed())
	}})
}

func (c *FaultList) describe(fault view.Fault) string {
	ends := []text.Arg{text.S("a", fault.A), text.S("b", fault.B), text.D("delay", fault.Delay)}
	if fault.Cut {
		return c.t("network.is-cut", ends...)
	}
	return c.t("network.is-slow", ends...)
}
