package tool

import (
	"slices"
	"strconv"

	"kafkasandbox/engine/internal/admin"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/settings"
)

func isAboutBrokers(s *session) bool {
	return s.hasAny("broker", "broker-defaults") || slices.Contains(s.All("entity-type"), "brokers")
}

// configsBroker is the broker that the line names, or NoBroker.
func configsBroker(s *session) (int32, error) {
	name, given := configsEntity(s)
	if !given {
		return protocol.NoBroker, nil
	}
	id, err := strconv.ParseUint(name, 10, 31)
	if err != nil {
		return 0, illegalArgument("The entity name for brokers must be a valid integer broker id, but it is: %s", name)
	}
	return int32(id), nil
}

// askSettings gives the settings of one broker, or of whichever answers, and the overrides of some topics.
func askSettings(s *session, request *protocol.DescribeConfigsRequest) (settings.Broker, []protocol.TopicConfigs, error) {
	response, err := ask[*protocol.DescribeConfigsResponse](s, "describeConfigs", request)
	if err != nil {
		return settings.Broker{}, nil, err
	}
	broker, err := settings.ResolveBroker(settings.FromConfigs(response.Static))
	return broker.WithDynamic(response.Dynamic, response.Broker), response.Topics, err
}

// describeBrokers covers, when the line names neither a broker nor the defaults, every broker and then the defaults.
func describeBrokers(s *session) error {
	named, err := configsBroker(s)
	if err != nil {
		return err
	}
	image, err := s.metadata("listNodes")
	if err != nil {
		return fromFuture(err)
	}
	brokers := admin.LiveBrokers(image)
	isConfigured := slices.ContainsFunc(image.BrokerConfigs, func(config protocol.BrokerConfig) bool { return config.Broker == named })
	switch {
	case s.hasAny("entity-default", "broker-defaults"):
		brokers = []int32{protocol.NoBroker}
	case named == protocol.NoBroker:
		brokers = append(brokers, protocol.NoBroker)
	case slices.Contains(brokers, named) || isConfigured || s.Has("all"):
		brokers = []int32{named}
	default:
		s.printf("The broker '%d' doesn't exist and doesn't have dynamic config.\n", named)
		return nil
	}
	for _, id := range brokers {
		broker, _, err := askSettings(s, &protocol.DescribeConfigsRequest{Broker: id})
		if err != nil {
			return fromFuture(err)
		}
		if id == protocol.NoBroker {
			s.printf("Default configs for brokers in the cluster are:\n%s", settingLines(broker.DescribeDefaults()))
		} else {
			printSettings(s, "broker "+decimal(id), broker.Describe(), settings.DynamicBrokerConfig)
		}
	}
	return nil
}

func alterBrokers(s *session, set []protocol.Config, remove []string) error {
	id, err := configsBroker(s)
	if err != nil {
		return err
	}
	// Kafka's client hands the change to the broker concerned, and so waits for one that is not there.
	if _, _, err = askSettings(s, &protocol.DescribeConfigsRequest{Broker: id}); err == nil {
		err = s.change("incrementalAlterConfigs", &protocol.AlterBrokerConfigsRequest{Broker: id, Set: set, Delete: remove})
	}
	switch {
	case err != nil:
		return fromFuture(err)
	case id == protocol.NoBroker:
		s.println("Completed updating default config for brokers in the cluster.")
	default:
		s.printf("Completed updating config for broker %d.\n", id)
	}
	return nil
}
