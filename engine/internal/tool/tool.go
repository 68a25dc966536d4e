// Package tool holds Kafka's command-line tools as simulated clients: their flags, output and exit status. They
// learn about the cluster only by message, through the admin, producer and consumer packages. Reading command lines,
// help and completion are the shell's job.
package tool

import (
	"kafkasandbox/engine/internal/command"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/text"
)

// KafkaVersion is the release whose tools these follow.
const KafkaVersion = "4.4.0"

// Commands lists the tools.
func Commands() []command.Command {
	commands := []command.Command{
		topicsCommand(), consoleProducerCommand(), consoleConsumerCommand(), groupsCommand(), configsCommand(),
		getOffsetsCommand(), deleteRecordsCommand(), leaderElectionCommand(), reassignCommand(), perfTestCommand(),
	}
	for i := range commands {
		entry := &commands[i]
		entry.Kind, entry.RunsClock = command.Tool, true
		entry.Flags = append(entry.Flags, command.Flag{Name: "bootstrap-server", Value: "HOST:PORT", Help: "tool.bootstrap-server"})
		if entry.Name != perfTestName {
			entry.Flags = append(entry.Flags, command.Flag{Name: "version", Help: "tool.version"})
			entry.Start = orVersion(entry.Start)
		}
	}
	return commands
}

type starter = func(*command.Context, *command.Args) (command.Running, error)

func orVersion(start starter) starter {
	return func(ctx *command.Context, args *command.Args) (command.Running, error) {
		if args.Has("version") {
			ctx.Println(KafkaVersion)
			return nil, nil
		}
		return start(ctx, args)
	}
}

var adminConfigFlag = command.Flag{Name: "command-config", Value: "FILE", Help: "tool.admin-config", Completes: command.Files}

// removedFlags are gone from Kafka 4 but common in tutorials, each with what replaced it.
var removedFlags = map[string]string{"broker-list": "bootstrap-server", "whitelist": "include"}

// misusedWith prints what the tool's own parser would have said, where it says anything. The sandbox's account
// follows, with the nearest spelling.
func misusedWith(words func(protocol.Exception) string) func(*command.Context, *command.Misuse) error {
	return func(ctx *command.Context, misuse *command.Misuse) error {
		switch misuse.Kind {
		case command.UnknownFlag:
			ctx.Errorln(words(thrown("UnrecognizedOptionException", "%s is not a recognized option", misuse.Word)))
			if successor, wasRemoved := removedFlags[misuse.Word]; wasRemoved {
				return text.M("tool.flag-removed", text.S("flag", "--"+misuse.Word), text.S("successor", "--"+successor))
			}
		case command.MissingValue:
			ctx.Errorln(words(thrown("OptionMissingRequiredArgumentException", "Option %s requires an argument", misuse.Word)))
		}
		return misuse.Message
	}
}

// The ways in which tools word an exception that ends them.

func messageOnly(e protocol.Exception) string     { return e.Message }
func messageAndClass(e protocol.Exception) string { return e.Message + "\n" + javaString(e) + "\n" }
func uncaught(e protocol.Exception) string        { return `Exception in thread "main" ` + javaString(e) }
