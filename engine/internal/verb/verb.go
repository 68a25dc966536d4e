// Package verb holds the sandbox's own commands: cluster, broker, producer, consumer and network. A verb reads its
// words and tells an actor what to do; what follows is the actor's business.
package verb

import (
	"slices"

	"kafkasandbox/engine/internal/command"
	"kafkasandbox/engine/internal/settings"
)

// Commands lists the verbs.
func Commands() []command.Command {
	return slices.Concat(clusterVerbs(), brokerVerbs(), producerVerbs(), consumerVerbs(), networkVerbs())
}

func configFlag(completes command.Completion) command.Flag {
	return command.Flag{Name: "config", Value: "NAME=VALUE", Help: "help.config", Completes: completes, Repeats: true}
}

// readConfig lays each --config over the settings that there already are. An empty value takes one of them away.
func readConfig(args *command.Args, old settings.Overrides) settings.Overrides {
	given, err := settings.ParseOverrides(args.All("config"))
	args.Fail(err)
	for _, override := range given {
		if _, wasSet := old.Get(override.Name); wasSet && override.Value == "" {
			old = old.Without(override.Name)
		} else {
			old = old.Set(override.Name, override.Value)
		}
	}
	return old
}
