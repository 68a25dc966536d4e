package tool

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/settings"
	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/text"
)

// readProperties reads a Java properties file.
func (s *session) readProperties(name string) (settings.Overrides, error) {
	content, err := s.readFile(name)
	if err != nil {
		return nil, thrown("NoSuchFileException", "%s", name)
	}
	return parseProperties(content), nil
}

// configureClient applies the admin client's settings from the file that a flag names, if it was given.
func (s *session) configureClient(flag string) error {
	name, given := s.Lookup(flag)
	if !given {
		return nil
	}
	properties, err := s.readProperties(name)
	modelled := map[string]*sim.Duration{
		"default.api.timeout.ms": &s.settings.APITimeout, "request.timeout.ms": &s.settings.RequestTimeout,
		"retry.backoff.ms": &s.settings.RetryBackoff, "retry.backoff.max.ms": &s.settings.RetryBackoffMax,
	}
	for _, property := range properties {
		if duration := modelled[property.Name]; duration != nil {
			millis, err := strconv.ParseUint(strings.TrimSpace(property.Value), 10, 31)
			if err != nil {
				return thrown("ConfigException", "Invalid value %s for configuration %s: Not a number of type INT", property.Value, property.Name)
			}
			*duration = sim.Millis(int64(millis))
		} else if property.Name != "bootstrap.servers" && property.Name != "client.id" {
			s.warn(text.Suggest(text.M("tool.admin-setting-ignored", text.S("name", property.Name)), property.Name, sim.Keys(modelled)))
		}
	}
	return err
}

// metadata is what some broker knows of the cluster.
func (s *session) metadata(call string) (*protocol.Image, error) {
	response, err := ask[*protocol.MetadataResponse](s, call, &protocol.MetadataRequest{})
	if err != nil {
		return nil, err
	}
	return response.Image, nil
}

// change asks the controller for something that fails as a whole if any part does.
func (s *session) change(call string, request protocol.ControllerRequest) error {
	response, err := ask[*protocol.AdminResponse](s, call, request)
	if err != nil {
		return err
	}
	for i := range response.Results {
		if err := resultError(&response.Results[i]); err != nil {
			s.explain(response.Results[i].Explained)
			return err
		}
	}
	return nil
}

// foundOffset is -1 when no record matches or err is set.
type foundOffset struct {
	offset int64
	err    error
}

// findOffsets asks the partitions' leaders which offset belongs to a time. Each partition can fail by itself.
func (s *session) findOffsets(partitions []protocol.TopicPartition, timestamp int64) (map[protocol.TopicPartition]foundOffset, error) {
	request := &protocol.ListOffsetsRequest{}
	for _, partition := range partitions {
		request.Partitions = append(request.Partitions, protocol.OffsetQuery{Partition: partition, Timestamp: timestamp})
	}
	results, err := s.askAll("listOffsets(api=METADATA)", request)
	if err != nil {
		return nil, err
	}
	found := map[protocol.TopicPartition]foundOffset{}
	for _, partition := range partitions {
		found[partition] = foundOffset{protocol.NoOffset, results[0].Timeout}
	}
	for _, response := range results[0].Responses {
		for _, answer := range response.(*protocol.OffsetsResponse).Partitions {
			if !answer.Error.Retriable() {
				found[answer.Partition] = foundOffset{answer.Offset, refusal(answer.Error)}
			}
		}
	}
	return found, nil
}

// offsets holds one offset for each of some partitions.
type offsets map[protocol.TopicPartition]int64

// listOffsets is findOffsets for a tool that gives up if any partition fails.
func (s *session) listOffsets(partitions []protocol.TopicPartition, timestamp int64) (offsets, error) {
	found, err := s.findOffsets(partitions, timestamp)
	if err != nil {
		return nil, err
	}
	listed := offsets{}
	for _, partition := range partitions {
		if err := found[partition].err; err != nil {
			return nil, wrapped("RuntimeException", fromFuture(err))
		}
		listed[partition] = found[partition].offset
	}
	return listed, nil
}

// topicPattern reads a --topic that is a regular expression for whole names, in which a comma also means "or".
func topicPattern(typed string) (*regexp.Regexp, error) {
	expression := strings.Trim(strings.NewReplacer(",", "|", " ", "").Replace(strings.TrimSpace(typed)), `"'`)
	// Compiled bare first, because the anchoring brackets would balance an expression such as "a)(b".
	if _, err := regexp.Compile(expression); err == nil {
		if pattern, err := regexp.Compile("^(?:" + expression + ")$"); err == nil {
			return pattern, nil
		}
	}
	return nil, thrown("RuntimeException", "%s is an invalid regex.", expression)
}

func topicNames(image *protocol.Image, withInternal bool) []string {
	var names []string
	for _, topic := range image.Topics {
		if withInternal || !protocol.IsInternal(topic.Name) {
			names = append(names, topic.Name)
		}
	}
	return names
}

func partitionOf(result *protocol.AdminResult) protocol.TopicPartition {
	return protocol.TopicPartition{Topic: result.Topic, Partition: result.Partition}
}

// keep lists the items that pass a test.
func keep[T any](items []T, passes func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !passes(item) })
}
