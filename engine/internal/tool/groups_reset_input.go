package tool

import (
	"encoding/csv"
	"strconv"
	"strings"
	"time"

	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/settings"
	"kafkasandbox/engine/text"
)

// resetTimestamp is the time that --to-datetime or --by-duration names.
func resetTimestamp(s *session) (int64, error) {
	if typed, given := s.Lookup("by-duration"); given {
		duration, isValid := settings.ParseISODuration(typed)
		if !isValid {
			s.hint = text.M("tool.groups.duration-form")
			return 0, thrown("DateTimeParseException", "Text cannot be parsed to a Duration")
		}
		return s.run.startedAt.Millis() - duration.Millis(), nil
	}
	timestamp, err := parseDateTime(s.Text("to-datetime", ""))
	if err != nil {
		s.hint = text.M("tool.groups.datetime-form")
	}
	return timestamp, wrapped("RuntimeException", err)
}

// parseDateTime is as strict as Kafka: the milliseconds are required, and the zone is UTC unless it is given.
func parseDateTime(typed string) (int64, error) {
	_, clock, hasClock := strings.Cut(typed, "T")
	if !hasClock {
		return 0, thrown("ParseException", "Error parsing timestamp. It does not contain a 'T' according to ISO8601 format")
	}
	if !strings.ContainsAny(clock, "+-Z") {
		typed += "Z"
	}
	// Java reads what follows the point as a count of milliseconds, not as a fraction.
	seconds, rest, _ := strings.Cut(typed, ".")
	zone := strings.TrimLeft(rest, "0123456789")
	if millis, err := strconv.ParseInt(strings.TrimSuffix(rest, zone), 10, 64); err == nil && millis < 1000 {
		for _, layout := range []string{"Z07:00", "Z0700", "Z07"} {
			if at, err := time.Parse("2006-1-2T15:4:5"+layout, seconds+zone); err == nil {
				return at.UnixMilli() + millis, nil
			}
		}
	}
	return 0, thrown("ParseException", `Unparseable date: "%s"`, typed)
}

// exportPlan writes the CSV that --from-file reads.
func exportPlan(rows []row, withGroup bool) string {
	var out strings.Builder
	for _, cells := range rows {
		if withGroup {
			out.WriteString(csvCell(cells["GROUP"]) + ",")
		}
		out.WriteString(csvCell(cells["TOPIC"]) + "," + cells["PARTITION"] + "," + cells["NEW-OFFSET"] + "\n")
	}
	return out.String()
}

// csvCell quotes as Kafka's CSV library does: whatever is long or has a character up to the comma.
func csvCell(cell string) string {
	const longestBare = 24
	if len(cell) <= longestBare && !strings.ContainsFunc(cell, func(r rune) bool { return r <= ',' }) {
		return cell
	}
	return `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
}

// readPlans reads rows of GROUP,TOPIC,PARTITION,OFFSET. With a single --group, the first cell may be left out.
func readPlans(s *session) (map[string]offsets, error) {
	name := s.Text("from-file", "")
	content, err := s.readFile(name)
	if err != nil {
		return nil, err
	}
	plans := map[string]offsets{}
	for number, line := range strings.Split(content, "\n") {
		if strings.TrimSpace(line) == "" {
			continue
		}
		malformed := text.M("tool.groups.bad-plan", text.S("file", name), text.N("line", number+1))
		cells, err := csv.NewReader(strings.NewReader(line)).Read()
		if len(cells) == 3 && len(s.All("group")) == 1 {
			cells = append(s.All("group"), cells...)
		}
		if err != nil || len(cells) != 4 {
			return nil, malformed
		}
		partition, partitionErr := strconv.ParseInt(strings.TrimSpace(cells[2]), 10, 32)
		offset, offsetErr := strconv.ParseUint(strings.TrimSpace(cells[3]), 10, 63)
		if partitionErr != nil || offsetErr != nil {
			return nil, malformed
		}
		if plans[cells[0]] == nil {
			plans[cells[0]] = offsets{}
		}
		plans[cells[0]][protocol.TopicPartition{Topic: cells[1], Partition: int32(partition)}] = int64(offset)
	}
	return plans, nil
}
