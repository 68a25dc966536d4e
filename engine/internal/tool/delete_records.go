package tool

import (
	"kafkasandbox/engine/internal/command"
	"kafkasandbox/engine/internal/protocol"
)

const deleteRecordsName = "kafka-delete-records"

func deleteRecordsCommand() command.Command {
	return command.Command{
		Name: deleteRecordsName, Help: "tool.delete-records",
		Example: `echo '{"partitions":[{"topic":"orders","partition":0,"offset":-1}]}' > cut.json && kafka-delete-records.sh --offset-json-file cut.json`,
		Start:   startAdmin(deleteRecordsName), Misused: misusedWith(messageAndClass),
		Flags: []command.Flag{
			{Name: "offset-json-file", Value: "FILE", Help: "tool.delete-records.file", Completes: command.Files},
			adminConfigFlag,
		},
	}
}

func runDeleteRecords(s *session) error { return s.fail(deleteRecords(s), messageAndClass) }

func deleteRecords(s *session) error {
	s.require("offset-json-file")
	if s.Fail(s.configureClient("command-config")); s.Err() != nil {
		return s.Err()
	}
	request, partitions, err := readRecordsToDelete(s)
	if err != nil {
		return err
	}
	s.println("Executing records delete operation")
	s.println("Records delete operation completed:")
	results, err := s.askAll("deleteRecords(api=METADATA)", request)
	if err != nil {
		return err
	}
	outcomes := map[protocol.TopicPartition]string{}
	for _, tp := range partitions {
		outcomes[tp] = "error: " + javaString(results[0].Timeout)
	}
	for _, response := range results[0].Responses {
		for _, result := range response.(*protocol.AdminResponse).Results {
			if result.Error == protocol.None {
				outcomes[partitionOf(&result)] = "low_watermark: " + decimal(result.LowWatermark)
			} else if !result.Error.Retriable() {
				// The protocol carries no message here, only the code.
				outcomes[partitionOf(&result)] = "error: " + javaString(stockException(result.Error))
			}
		}
	}
	for _, tp := range sortedPartitions(partitions) {
		s.printf("partition: %s\t%s\n", tp, outcomes[tp])
	}
	return nil
}

func readRecordsToDelete(s *session) (*protocol.DeleteRecordsRequest, []protocol.TopicPartition, error) {
	file, err := s.readJSON("offset-json-file", notJSON)
	if err != nil {
		return nil, nil, err
	}
	if file.Partitions == nil {
		return nil, nil, adminOperation("Missing partitions field")
	}
	partitions, err := file.partitions()
	if err != nil {
		return nil, nil, err
	}
	request := &protocol.DeleteRecordsRequest{Timeout: s.settings.RequestTimeout}
	for i, entry := range file.Partitions {
		if entry.Offset == nil {
			return nil, nil, noSuchField("offset")
		}
		request.Partitions = append(request.Partitions, protocol.RecordsToDelete{Partition: partitions[i], Before: *entry.Offset})
	}
	if repeated := duplicates(partitions); len(repeated) > 0 {
		return nil, nil, commandFailed("Offset json file contains duplicate topic partitions: %s", join(partitionsInHashOrder(repeated), ","))
	}
	return request, partitions, nil
}
