package fact

// What happens to a partition's log.
const (
	SegmentRolled  Kind = "segment-rolled"
	RecordsDeleted Kind = "records-deleted"
	LogCompacted   Kind = "log-compacted"
	WriteDropped   Kind = "write-dropped"
	RepeatIgnored  Kind = "repeat-ignored"
)

// Why it happens.
const (
	SegmentFull       Cause = "size"
	SegmentOld        Cause = "time"
	SegmentCompactLag Cause = "compaction-lag"

	PastRetentionTime Cause = "time"
	PastRetentionSize Cause = "size"
	DeletedOnRequest  Cause = "request"

	DirtyEnough       Cause = "dirty"
	CompactionOverdue Cause = "overdue"
	NothingToCompact  Cause = "nothing"
)
