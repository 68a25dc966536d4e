package tool

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"kafkasandbox/engine/internal/command"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/settings"
	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/text"
)

const configsName = "kafka-configs"

var entityTypes = []string{"broker-loggers", "topics", "clients", "users", "brokers", "ips", "client-metrics", "groups"}

// entityFlags are the short ways to name an entity, with the type that each implies.
var entityFlags = []struct{ name, value, entityType string }{
	{"client", "ID", "clients"}, {"user", "NAME", "users"},
	{"broker-logger", "ID", "broker-loggers"}, {"ip", "ADDRESS", "ips"}, {"client-metrics", "NAME", "client-metrics"},
	{"group", "GROUP", "groups"}, {"client-defaults", "", "clients"}, {"user-defaults", "", "users"},
	{"ip-defaults", "", "ips"},
}

func configsCommand() command.Command {
	flags := []command.Flag{
		{Name: "describe", Help: "tool.configs.describe"},
		{Name: "alter", Help: "tool.configs.alter"},
		{Name: "topic", Value: "TOPIC", Help: "tool.configs.topic", Completes: command.Topics},
		{Name: "broker", Value: "ID", Help: "tool.configs.broker"},
		{Name: "broker-defaults", Help: "tool.configs.broker-defaults"},
		{Name: "entity-type", Value: "TYPE", Repeats: true, Help: "tool.configs.entity-type", Choices: []string{"topics", "brokers"}},
		{Name: "entity-name", Value: "NAME", Repeats: true, Help: "tool.configs.entity-name", Completes: command.Topics},
		{Name: "entity-default", Help: "tool.configs.entity-default"},
		{Name: "all", Help: "tool.configs.all"},
		{Name: "add-config", Value: "NAME=VALUE,…", Help: "tool.configs.add-config", Completes: command.TopicSettings},
		{Name: "add-config-file", Value: "FILE", Help: "tool.configs.add-config-file", Completes: command.Files},
		{Name: "delete-config", Value: "NAME,…", Repeats: true, Help: "tool.configs.delete-config"},
		adminConfigFlag,
		{Name: "bootstrap-controller", Value: "HOST:PORT", NotModelled: true},
	}
	for _, flag := range entityFlags {
		flags = append(flags, command.Flag{Name: flag.name, Value: flag.value, Hidden: true})
	}
	return command.Command{
		Name: configsName, Help: "tool.configs", Example: "kafka-configs.sh --alter --topic orders --add-config retention.ms=60000",
		Start: startAdmin(configsName), Misused: misusedWith(messageOnly), Flags: flags,
	}
}

func runConfigs(s *session) error {
	err := cmp.Or(checkConfigsOptions(s), s.configureClient("command-config"))
	switch {
	case err != nil:
	case s.Has("alter"):
		err = alterConfigs(s)
	case isAboutBrokers(s):
		err = describeBrokers(s)
	default:
		err = describeConfigs(s)
	}
	return s.fail(err, func(e protocol.Exception) string {
		if e.Name == "IllegalArgumentException" || isException(e, protocol.InvalidTopic) {
			return e.Message
		}
		words := []string{}
		for _, flag := range s.Given {
			words = append(words, strings.TrimSpace("--"+flag.Spelling+" "+flag.Value))
		}
		return "Error while executing config command with args '" + strings.Join(words, " ") + "'\n" + javaString(e)
	})
}

func checkConfigsOptions(s *session) error {
	s.refuseIf(s.action("alter", "describe") == "", "Command must include exactly one action: --describe, --alter")
	s.exclude("describe", "add-config", "delete-config")
	if err := s.Err(); err != nil {
		return err
	}
	types := s.All("entity-type")
	if s.Has("topic") {
		types = append(types, "topics")
	}
	for _, flag := range []string{"broker", "broker-defaults"} {
		if s.Has(flag) {
			types = append(types, "brokers")
		}
	}
	for _, flag := range entityFlags {
		if s.Has(flag.name) {
			types = append(types, flag.entityType)
		}
	}
	if repeated := duplicates(types); len(repeated) > 0 {
		return illegalArgument("Duplicate entity type(s) specified: %s", strings.Join(repeated, ","))
	}
	for _, entityType := range types {
		if err := checkEntityType(s, entityType); err != nil {
			return err
		}
	}
	ofBrokers := isAboutBrokers(s)
	switch name, _ := configsEntity(s); {
	case len(types) == 0:
		return illegalArgument("At least one entity type must be specified")
	case len(types) > 1:
		return illegalArgument("Only 'users' and 'clients' entity types may be specified together")
	case s.hasAny("topic", "broker", "broker-defaults") && s.hasAny("entity-name", "entity-default"):
		return illegalArgument("--entity-{type,name,default} should not be used in conjunction with specific entity flags")
	case s.Has("describe") && s.Has("entity-default") && !ofBrokers:
		return illegalArgument("--entity-default must not be specified with --describe of topics")
	case s.Has("describe"):
		return nil
	case name == "" && ofBrokers && !s.hasAny("entity-default", "broker-defaults"):
		return illegalArgument("An entity-name or default entity must be specified with --alter of users, clients, brokers or ips")
	case name == "" && !ofBrokers:
		return illegalArgument("An entity name must be specified with --alter of topics")
	case s.Has("add-config") && s.Has("add-config-file"):
		return illegalArgument("Only one of --add-config or --add-config-file must be specified")
	case !s.hasAny("add-config", "add-config-file", "delete-config"):
		return illegalArgument("At least one of --add-config, --add-config-file, or --delete-config must be specified with --alter")
	case len(s.All("entity-name")) > 1 || name != "" && s.Has("entity-default"):
		return illegalArgument("An entity name must be specified for every entity type")
	default:
		return nil
	}
}

func checkEntityType(s *session, entityType string) error {
	switch {
	case entityType == "topics", entityType == "brokers":
		return nil
	case slices.Contains(entityTypes, entityType):
		return text.M("tool.configs.only-topics", text.S("type", entityType))
	default:
		s.suggest(entityType, entityTypes)
		return illegalArgument("Invalid entity type %s, the entity type must be one of %s with a --bootstrap-server or --bootstrap-controller argument",
			entityType, strings.Join(entityTypes, ", "))
	}
}

func configsEntity(s *session) (name string, given bool) {
	if names := slices.Concat(s.All("entity-name"), s.All("topic"), s.All("broker")); len(names) > 0 {
		return names[0], true
	}
	return "", false
}

// describeTopicSettings gives every setting of each topic, sorted by name.
func describeTopicSettings(s *session, names []string) (map[string][]settings.Described, error) {
	if len(names) == 0 {
		return nil, nil
	}
	broker, topics, err := askSettings(s, &protocol.DescribeConfigsRequest{Broker: protocol.NoBroker, Topics: names})
	if err != nil {
		return nil, err
	}
	described := map[string][]settings.Described{}
	for _, topic := range topics {
		if topic.Error != protocol.None {
			return nil, topic.Error.Exception("")
		}
		described[topic.Topic] = broker.DescribeTopic(settings.FromConfigs(topic.Configs))
	}
	return described, nil
}

func describeConfigs(s *session) error {
	name, given := configsEntity(s)
	if problem := protocol.TopicNameProblem(name); given && problem != "" {
		return protocol.InvalidTopic.Exception(problem)
	}
	image, err := s.metadata("listTopics")
	if err != nil {
		return fromFuture(err)
	}
	names := topicNames(image, true)
	if given && image.Topic(name) == nil {
		s.suggest(name, names)
		if !s.Has("all") {
			s.printf("The topic '%s' doesn't exist and doesn't have dynamic config.\n", name)
			return nil
		}
		s.printf("All configs for topic %s are:\n", name)
	}
	if given {
		names = []string{name}
	}
	described, err := describeTopicSettings(s, names)
	if err != nil {
		return fromFuture(err)
	}
	for _, name := range namesInHashOrder(names) {
		printSettings(s, "topic "+name, described[name], settings.DynamicTopicConfig)
	}
	return nil
}

// printSettings prints those that were set on the entity itself, or with --all every one.
func printSettings(s *session, entity string, described []settings.Described, own settings.Source) {
	scope := "All"
	if !s.Has("all") {
		scope, described = "Dynamic", keep(described, func(setting settings.Described) bool { return setting.Source == own })
	}
	s.printf("%s configs for %s are:\n%s", scope, entity, settingLines(described))
}

func settingLines(described []settings.Described) string {
	var out strings.Builder
	for _, setting := range described {
		var synonyms []string
		for _, synonym := range setting.Synonyms {
			synonyms = append(synonyms, fmt.Sprintf("%s:%s=%s", synonym.Source, synonym.Name, synonym.Value))
		}
		fmt.Fprintf(&out, "  %s=%s sensitive=false synonyms={%s}\n", setting.Name, setting.Value, strings.Join(synonyms, ", "))
	}
	return out.String()
}

// parseAddConfig reads a=1,b=[x,y], where brackets hold a value's own commas.
func parseAddConfig(typed string) (settings.Overrides, error) {
	var pairs []string
	for _, piece := range split(typed, ",") {
		if last := len(pairs) - 1; last >= 0 && strings.Count(pairs[last], "[") > strings.Count(pairs[last], "]") {
			pairs[last] += "," + piece
		} else {
			pairs = append(pairs, piece)
		}
	}
	var overrides settings.Overrides
	for _, pair := range pairs {
		name, value, isPair := strings.Cut(pair, "=")
		if isBracketed := strings.HasPrefix(strings.TrimSpace(value), "["); !isPair ||
			strings.Contains(value, "=") && !isBracketed || strings.Count(value, "[") > strings.Count(value, "]") {
			return nil, illegalArgument(`Invalid entity config: all configs to be added must be in the format "key=val" or  "key=[val1,val2]" to group values which contain commas.`)
		}
		overrides = overrides.Set(strings.TrimSpace(name), strings.TrimSpace(strings.NewReplacer("[", "", "]", "").Replace(value)))
	}
	return overrides, nil
}

func configsToAdd(s *session) (settings.Overrides, error) {
	if file, given := s.Lookup("add-config-file"); given {
		return s.readProperties(file)
	}
	if typed, given := s.Lookup("add-config"); given {
		return parseAddConfig(typed)
	}
	return nil, nil
}

func alterConfigs(s *session) error {
	added, err := configsToAdd(s)
	if err != nil {
		return err
	}
	for _, override := range added {
		if strings.Trim(strings.ToLower(override.Name), "abcdefghijklmnopqrstuvwxyz0123456789$._-") != "" {
			return illegalArgument("Invalid character found for config key: %s", override.Name)
		}
	}
	var removed []string
	for _, list := range s.All("delete-config") {
		for _, setting := range split(list, ",") {
			removed = append(removed, strings.TrimSpace(setting))
		}
	}
	s.timeout = 30 * sim.Second
	if isAboutBrokers(s) {
		return alterBrokers(s, added.Configs(), removed)
	}
	name, _ := configsEntity(s)
	request := &protocol.IncrementalAlterConfigsRequest{Topic: name, Set: added.Configs(), Delete: removed}
	if err := s.change("incrementalAlterConfigs", request); err != nil {
		return fromFuture(err)
	}
	s.printf("Completed updating config for topic %s.\n", name)
	return nil
}
