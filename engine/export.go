package engine

import "kafkasandbox/engine/internal/export"

// SetUp is the cluster, its topics and its clients as files for real Kafka, with notes on what has no counterpart.
type SetUp = export.Bundle

// SetUpName is the name of a set-up's zip, without its ending, and of the folder in it.
const SetUpName = export.Folder

// Export writes the present set-up. It changes nothing.
func (s *Sandbox) Export() SetUp {
	reader := s.shell
	reader.Folder = nil // Every file that was sent has been borrowed already.
	return export.Of(s.world(), reader.ReadFile)
}
