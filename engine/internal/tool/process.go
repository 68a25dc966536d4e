package tool

import (
	"slices"

	"kafkasandbox/engine/internal/command"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/world"
)

// leaving is a client whose tool was interrupted, and which is finishing its shutdown by itself.
type leaving struct{ world.Process }

// spawn starts a tool's client, after clearing away those that have left.
func spawn(ctx *command.Context, process world.Process) (node.ID, error) {
	for _, client := range slices.Clone(ctx.World.Clients) {
		if _, isLeaving := client.Process.(*leaving); isLeaving && !client.Process.Running() {
			ctx.World.Remove(client.Address)
		}
	}
	return ctx.World.Spawn("", process)
}

// letGo gives up a client that has been told to close.
func letGo(ctx *command.Context, address node.ID) {
	client := ctx.World.ClientAt(address)
	client.Process = &leaving{client.Process}
}
