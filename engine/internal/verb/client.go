package verb

import (
	"strings"
	"unicode"

	"kafkasandbox/engine/internal/command"
	"kafkasandbox/engine/internal/consumer"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/producer"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/query"
	"kafkasandbox/engine/internal/settings"
	"kafkasandbox/engine/internal/world"
	"kafkasandbox/engine/text"
)

// What producers and consumers have in common: a name, and the ways of ending.

const longestName = 100

var clientFlag = command.Flag{
	Name: "client", Value: "LIBRARY", Help: "help.client",
	Choices: []string{settings.Java.String(), settings.KafkaPython.String(), settings.Librdkafka.String()},
}

// application is the process of a named producer or consumer.
type application interface {
	world.Process
	Close(ctx node.Context)
	Crash(ctx node.Context)
}

// named is a client that a verb acts on.
type named[A application] struct {
	process A
	address node.ID
	env     *node.Env
}

func (n named[A]) acting() node.Context { return n.env.As(n.address) }

type action[A application] func(ctx *command.Context, args *command.Args, client named[A]) (command.Running, error)

// onClient makes a verb whose first operand names an existing client.
func onClient[A application](
	entry command.Command, completes command.Completion, find func(*world.World, string) (*world.Client, error), act action[A],
) command.Command {
	entry.Operands = append([]command.Operand{{Name: "NAME", Completes: completes}}, entry.Operands...)
	entry.Start = func(ctx *command.Context, args *command.Args) (command.Running, error) {
		client, err := find(ctx.World, args.Operands[0])
		if err != nil {
			return nil, err
		}
		process, _ := client.Process.(A) // find has checked the kind.
		return act(ctx, args, named[A]{process: process, address: client.Address, env: ctx.World.Env})
	}
	return entry
}

// checkName keeps a client's name apart from the other ends of a link, from flags and from lists.
func checkName(name string) error {
	unfit := func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsPrint(r) || r == ',' }
	if name == "" || len(name) > longestName || strings.ContainsFunc(name, unfit) || strings.ContainsAny(name[:1], "-@") {
		return text.M("verb.bad-name", text.N("limit", longestName))
	}
	number, likeBroker := strings.CutPrefix(name, query.BrokerPrefix)
	if name == query.ControllerName || likeBroker && strings.Trim(number, "0123456789") == "" {
		return text.M("verb.reserved-name", text.S("name", name))
	}
	return nil
}

func parseTopic(name string) (string, error) {
	if problem := protocol.TopicNameProblem(name); problem != "" {
		return "", protocol.InvalidTopic.Exception(problem)
	}
	return name, nil
}

func spawn(ctx *command.Context, name string, process world.Process) error {
	if err := checkName(name); err != nil {
		return err
	}
	_, err := ctx.World.Spawn(name, process)
	return err
}

func crashClient[A application](_ *command.Context, _ *command.Args, client named[A]) (command.Running, error) {
	client.process.Crash(client.acting())
	return nil, nil
}

func stopClient[A application](_ *command.Context, _ *command.Args, client named[A]) (command.Running, error) {
	return client.close(closing{}), nil
}

func removeClient[A application](_ *command.Context, _ *command.Args, client named[A]) (command.Running, error) {
	return client.close(closing{remove: true}), nil
}

func (n named[A]) close(then closing) *closing {
	if n.process.Running() {
		n.process.Close(n.acting())
	}
	then.address = n.address
	return &then
}

// closing waits for a client to close, and then removes it or starts its successor.
type closing struct {
	command.NothingToTidy
	address   node.ID
	remove    bool
	successor world.Process
}

func (c *closing) Step(ctx *command.Context) (bool, error) {
	switch client := ctx.World.ClientAt(c.address); {
	case client == nil && c.successor == nil:
	case client != nil && isClosing(client):
		return false, nil
	case client == nil || client.Process.Running():
		return true, text.M("verb.overtaken")
	case c.remove:
		ctx.World.Remove(c.address)
	case c.successor != nil:
		ctx.World.Replace(c.address, c.successor)
	}
	return true, nil
}

func isClosing(client *world.Client) bool {
	if process := client.Producer(); process != nil {
		return process.Phase == producer.Closing
	}
	return client.Consumer().Phase() == consumer.Closing
}
