package tool

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"kafkasandbox/engine/internal/partitioner"
	"kafkasandbox/engine/internal/protocol"
)

// missing is how a table shows that there is no value.
const missing = "-"

// column is left-aligned and at least width wide. One that grows fits its longest cell; the others let it stick out.
type column struct {
	title string
	width int
	grows bool
}

// table is a heading and rows, with one space between columns. Cells are named by their column's title, so a view
// shows more or less by its choice of columns alone.
type table struct {
	columns []column
	rows    []row
}

type row map[string]string

func (t *table) add(columns ...column) { t.columns = append(t.columns, columns...) }

// String has no line break after the last row.
func (t *table) String() string {
	heading := row{}
	widths := make([]int, len(t.columns))
	for i, column := range t.columns {
		heading[column.title], widths[i] = column.title, column.width
		for _, cells := range t.rows {
			if column.grows {
				widths[i] = max(widths[i], utf8.RuneCountInString(cells[column.title]))
			}
		}
	}
	var lines []string
	for _, cells := range append([]row{heading}, t.rows...) {
		padded := make([]string, len(t.columns))
		for i, column := range t.columns {
			padded[i] = fmt.Sprintf("%-*s", widths[i], cells[column.title])
		}
		lines = append(lines, strings.Join(padded, " "))
	}
	return strings.Join(lines, "\n")
}

func decimal[T ~int | ~int32 | ~int64](number T) string { return strconv.FormatInt(int64(number), 10) }

// known shows a negative offset or epoch as missing.
func known[T ~int32 | ~int64](number T) string {
	if number < 0 {
		return missing
	}
	return decimal(number)
}

func join[T any](items []T, separator string) string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = fmt.Sprint(item)
	}
	return strings.Join(words, separator)
}

// javaList is a collection as Java prints it.
func javaList[T any](items []T) string { return "[" + join(items, ", ") + "]" }

func quotedList(names []string) string { return "'" + strings.Join(names, "', '") + "'" }

func plural(count int) string {
	if count == 1 {
		return ""
	}
	return "s"
}

// defaultBuckets is the size of a new Java HashMap.
const defaultBuckets = 16

// hashOrder lists items as a Java HashMap that began with room for capacity of them would. Much of what Kafka's tools
// print comes in that order, which looks random but is the same on every run.
func hashOrder[T any](items []T, capacity int, hashCode func(T) int32) []T {
	buckets := uint32(1)
	for int(buckets) < capacity || len(items)*4 > int(buckets)*3 {
		buckets *= 2
	}
	bucket := func(item T) uint32 { return uint32(spread(hashCode(item))) & (buckets - 1) }
	return slices.SortedStableFunc(slices.Values(items), func(a, b T) int { return cmp.Compare(bucket(a), bucket(b)) })
}

func spread(hashCode int32) int32 { return hashCode ^ int32(uint32(hashCode)>>16) }

func namesInHashOrder(names []string) []string {
	return hashOrder(names, defaultBuckets, partitioner.JavaHashCode)
}

func partitionsInHashOrder(partitions []protocol.TopicPartition) []protocol.TopicPartition {
	return hashOrder(partitions, defaultBuckets, partitionHashCode)
}

func partitionHashCode(tp protocol.TopicPartition) int32 {
	return 31*(31+tp.Partition) + partitioner.JavaHashCode(tp.Topic)
}

func sortedPartitions(partitions []protocol.TopicPartition) []protocol.TopicPartition {
	return slices.SortedFunc(slices.Values(partitions), protocol.TopicPartition.Compare)
}
