package tool

import (
	"cmp"
	"slices"

	"kafkasandbox/engine/internal/protocol"
)

func deleteOffsets(s *session) error {
	if len(s.All("group")) > 1 {
		return repeatedOption("group")
	}
	group := s.Text("group", "")
	image, err := s.metadata("listNodes")
	if err != nil {
		return err
	}
	partitions, unknown, err := namedPartitions(s, image)
	if err != nil {
		return err
	}
	response, err := ask[*protocol.OffsetChangeResponse](s, "offsetDelete(api=FIND_COORDINATOR)",
		&protocol.OffsetDeleteRequest{Group: group, Partitions: partitions})
	if isException(err, protocol.RequestTimedOut) {
		response = &protocol.OffsetChangeResponse{Error: protocol.RequestTimedOut}
	} else if err != nil {
		return err
	}
	refused, overall := map[protocol.TopicPartition]protocol.Error{}, response.Error
	for _, partition := range response.Refused {
		refused[partition.Partition], overall = partition.Error, cmp.Or(overall, partition.Error)
	}
	switch overall {
	case protocol.None:
		s.printf("Request succeeded for deleting offsets from group %s.\n", group)
	case protocol.InvalidGroupID, protocol.GroupIDNotFound, protocol.NonEmptyGroup:
		s.printGroupError(overall.Message())
	case protocol.GroupSubscribedToTopic, protocol.UnknownTopicOrPartition:
		s.printGroupError("Encountered some partition-level error, see the follow-up details.")
	default:
		s.printGroupError("Encountered some unknown error: " + string(overall))
	}

	view := &table{columns: []column{growing("TOPIC", 15), fixed("PARTITION", 10), fixed("STATUS", 15)}}
	addRow := func(topic, partition string, code protocol.Error) {
		status := "Successful"
		if code != protocol.None {
			status = "Error: " + javaString(stockException(code))
		}
		view.rows = append(view.rows, row{"TOPIC": topic, "PARTITION": partition, "STATUS": status})
	}
	for _, topic := range distinct(unknown) {
		addRow(topic, missing, protocol.UnknownTopicOrPartition)
	}
	for _, tp := range partitions {
		addRow(tp.Topic, known(tp.Partition), cmp.Or(response.Error, refused[tp]))
	}
	slices.SortFunc(view.rows, func(a, b row) int { return cmp.Compare(a["TOPIC"]+a["PARTITION"], b["TOPIC"]+b["PARTITION"]) })
	s.println("\n" + view.String())
	return nil
}
