package assignor

import "kafkasandbox/engine/internal/protocol"

// TopicsIn lists those of the named topics that exist in the metadata.
func TopicsIn(image *protocol.Image, names []string) []Topic {
	var topics []Topic
	for _, name := range names {
		if topic := image.Topic(name); topic != nil {
			topics = append(topics, Topic{Name: name, Partitions: len(topic.Partitions)})
		}
	}
	return topics
}
