package world

import (
	"cmp"
	"slices"

	"kafkasandbox/engine/internal/consumer"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/producer"
	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/text"
)

// Process is a client: a producer, a consumer or a tool's admin client.
type Process interface {
	node.Actor
	Start(ctx node.Context)
	Running() bool
}

// Client is a process with its address, which it keeps across restarts so that faults on its links stay.
type Client struct {
	// Name is empty for the clients that tools run.
	Name    string
	Address node.ID
	Process Process
	// Sends are the first of a producer's Ordered sends, across its restarts.
	Sends   sim.AppendOnly[Send]
	Ordered int
}

// Spawn starts a client. Pass an empty name for a tool's, and Remove it when the tool ends.
func (w *World) Spawn(name string, process Process) (node.ID, error) {
	if w.Client(name) != nil {
		return 0, text.M("world.name-in-use", text.S("name", name))
	}
	if len(w.Clients) >= MaxClients {
		return 0, text.M("world.client-count", text.N("limit", MaxClients))
	}
	w.lastClient++
	w.Clients = append(w.Clients, Client{Name: name, Address: w.lastClient, Process: process})
	process.Start(w.Env.As(w.lastClient))
	return w.lastClient, nil
}

// Replace starts a new process in the place of one that has ended.
func (w *World) Replace(address node.ID, process Process) {
	client := w.ClientAt(address)
	w.Env.Kill(address)
	w.Env.Observer.ForgetProducer(client.Name)
	client.Process = process
	process.Start(w.Env.As(address))
}

// Remove forgets a client, killing it if it still runs.
func (w *World) Remove(address node.ID) {
	client := w.ClientAt(address)
	if client == nil {
		return
	}
	w.Env.Kill(address)
	if client.Name != "" {
		w.Env.Observer.ForgetProducer(client.Name)
	}
	for _, fault := range slices.Clone(w.Env.Network.Faults) {
		if fault.A == address || fault.B == address {
			w.Env.HealLink(fault.Link)
		}
	}
	w.Clients = slices.DeleteFunc(w.Clients, func(c Client) bool { return c.Address == address })
}

// Client returns nil when no client has that name. The pointer is good until a client is added or removed.
func (w *World) Client(name string) *Client {
	for i := range w.Clients {
		if name != "" && w.Clients[i].Name == name {
			return &w.Clients[i]
		}
	}
	return nil
}

// ClientAt returns nil when no client has that address.
func (w *World) ClientAt(address node.ID) *Client {
	index, found := slices.BinarySearchFunc(w.Clients, address, func(c Client, address node.ID) int {
		return cmp.Compare(c.Address, address)
	})
	if !found {
		return nil
	}
	return &w.Clients[index]
}

// Producer is the client's process if it is a producer, else nil. The client may be nil.
func (c *Client) Producer() *producer.Producer {
	if c == nil {
		return nil
	}
	process, _ := c.Process.(*producer.Producer)
	return process
}

// Consumer is the client's process if it is a consumer, else nil. The client may be nil.
func (c *Client) Consumer() *consumer.Consumer {
	if c == nil {
		return nil
	}
	process, _ := c.Process.(*consumer.Consumer)
	return process
}
