package partlog

import (
	"sort"

	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/sim"
)

// NoEpoch is the leader epoch of a log that has none.
const NoEpoch int32 = -1

// Epochs lists where each leader epoch began, oldest first, for reading only.
func (l *Log) Epochs() []protocol.EpochStart { return l.epochs.Truncate(len(l.epochs)) }

// LatestEpoch is the newest leader epoch that the log knows, or NoEpoch.
func (l *Log) LatestEpoch() int32 {
	if len(l.epochs) == 0 {
		return NoEpoch
	}
	return l.epochs[len(l.epochs)-1].Epoch
}

// BeginEpoch is called by a new leader. An earlier epoch that wrote nothing leaves no trace.
func (l *Log) BeginEpoch(epoch int32) {
	if epoch > l.LatestEpoch() {
		l.epochs = append(epochsBefore(l.epochs, l.logEndOffset), protocol.EpochStart{Epoch: epoch, StartOffset: l.logEndOffset})
	}
}

// EpochAt is the leader epoch that wrote an offset, or NoEpoch.
func (l *Log) EpochAt(offset int64) int32 {
	if epochs := epochsBefore(l.epochs, offset+1); len(epochs) > 0 {
		return epochs[len(epochs)-1].Epoch
	}
	return NoEpoch
}

// EndOfEpoch finds the latest epoch of this log that is not after the one asked for, and the offset at which it
// ended. For an epoch that is newer than any here, it returns NoEpoch and -1.
func (l *Log) EndOfEpoch(epoch int32) (found int32, endOffset int64) {
	if epoch != NoEpoch && epoch == l.LatestEpoch() {
		return epoch, l.logEndOffset
	}
	next := sort.Search(len(l.epochs), func(i int) bool { return l.epochs[i].Epoch > epoch })
	switch {
	case epoch == NoEpoch || next == len(l.epochs):
		return NoEpoch, -1
	case next == 0:
		return epoch, l.epochs[0].StartOffset
	default:
		return l.epochs[next-1].Epoch, l.epochs[next].StartOffset
	}
}

func epochsBefore(epochs sim.AppendOnly[protocol.EpochStart], offset int64) sim.AppendOnly[protocol.EpochStart] {
	n := len(epochs)
	for n > 0 && epochs[n-1].StartOffset >= offset {
		n--
	}
	return epochs.Truncate(n)
}
