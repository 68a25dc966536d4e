package view

// Search picks among the records that a topic stores. Its zero fields pick all.
type Search struct {
	Topic string
	// Key is the whole key, exactly, if HasKey is set.
	Key    string
	HasKey bool
	// Text is part of the key, the value or a header, in any letter case.
	Text string
	// Format is one of ExportFormats, or empty for no export.
	Format string
	// Limit is the most records that are listed. All that match are counted and exported.
	Limit int
}

// ExportFormats are the kinds of file that records can be written as, by their extensions.
var ExportFormats = []string{"csv", "jsonl"}

// MaxFoundText is the most bytes of a key or a value that a FoundRecord carries.
const MaxFoundText = 200

// Found is what a search has picked.
type Found struct {
	Count      int64
	Records    []FoundRecord
	Partitions []PartitionSummary
}

// FoundRecord is one record of a list.
type FoundRecord struct {
	Place
	Key, Value       string
	HasKey, HasValue bool
}

// PartitionSummary is about the picked records of one partition. First and Last are None if there are none.
type PartitionSummary struct {
	Partition                  int32
	Records, First, Last, Keys int64
}
