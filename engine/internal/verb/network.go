package verb

import (
	"strings"

	"kafkasandbox/engine/internal/command"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/query"
	"kafkasandbox/engine/internal/world"
	"kafkasandbox/engine/text"
)

func networkVerbs() []command.Command {
	ends := func(optional bool) []command.Operand {
		return []command.Operand{
			{Name: "A", Completes: command.Endpoints, Optional: optional}, {Name: "B", Completes: command.Endpoints, Optional: optional},
		}
	}
	return []command.Command{
		{Name: "network cut", Help: "help.network.cut", Example: "network cut broker-1 broker-2", Operands: ends(false), Start: cut},
		{
			Name: "network delay", Help: "help.network.delay", Example: "network delay broker-1 controller 250ms",
			Operands: append(ends(false), command.Operand{Name: "DURATION"}), Start: delay,
		},
		onClient(command.Command{Name: "network drop-reply", Help: "help.network.drop-reply"}, command.Producers, query.FindProducer, dropReply),
		{Name: "network heal", Help: "help.network.heal", Operands: ends(true), Start: heal},
	}
}

func cut(ctx *command.Context, args *command.Args) (command.Running, error) {
	link, err := readLink(ctx.World, args.Operands)
	if err == nil {
		ctx.World.Env.Cut(link)
	}
	return nil, err
}

func delay(ctx *command.Context, args *command.Args) (command.Running, error) {
	link, err := readLink(ctx.World, args.Operands)
	if err != nil {
		return nil, err
	}
	duration, err := command.ParseDuration(args.Operands[2])
	if err == nil {
		ctx.World.Env.Delay(link, duration)
	}
	return nil, err
}

func dropReply(ctx *command.Context, _ *command.Args, client namedProducer) (command.Running, error) {
	ctx.World.Env.DropReply(client.address)
	return nil, nil
}

func heal(ctx *command.Context, args *command.Args) (command.Running, error) {
	if len(args.Operands) == 0 {
		ctx.World.Env.Heal()
		return nil, nil
	}
	link, err := readLink(ctx.World, args.Operands)
	if err == nil {
		ctx.World.Env.HealLink(link)
	}
	return nil, err
}

func readLink(w *world.World, words []string) (node.Link, error) {
	if len(words) < 2 {
		return node.Link{}, text.M("verb.two-ends")
	}
	a, err := endpoint(w, words[0])
	if err != nil {
		return node.Link{}, err
	}
	b, err := endpoint(w, words[1])
	switch link := node.Between(a, b); {
	case err != nil:
		return link, err
	case a == b:
		return link, text.M("verb.two-ends")
	case link.A >= node.Controller:
		return link, text.M("verb.no-link", text.S("a", words[0]), text.S("b", words[1]))
	default:
		return link, nil
	}
}

func endpoint(w *world.World, name string) (node.ID, error) {
	if name == query.ControllerName {
		return node.Controller, nil
	}
	if client := w.Client(name); client != nil {
		return client.Address, nil
	}
	if id, isBroker := strings.CutPrefix(name, query.BrokerPrefix); isBroker {
		found, err := query.FindBroker(w, id)
		if err != nil {
			return 0, err
		}
		return node.Broker(found.ID), nil
	}
	return 0, text.Suggest(text.M("verb.no-endpoint", text.S("name", name)), name, query.Endpoints(w))
}
