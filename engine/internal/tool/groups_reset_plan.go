package tool

import (
	"math"
	"slices"
	"strings"

	"kafkasandbox/engine/internal/protocol"
)

// resetPlanner works out new offsets. It asks the leaders once for all groups, so that the number of passes through
// the tool does not grow with the number of groups.
type resetPlanner struct {
	*session
	fromFile map[string]offsets
	// starts and ends bound each log. atTime is where the time to reset to falls, or NoOffset after the last record.
	starts, ends, atTime offsets
}

func planResets(s *session, groups []describedGroup) (map[string]offsets, error) {
	if len(groups) == 0 {
		return nil, nil
	}
	s.refuseIf(!s.hasAny("all-topics", "topic", "from-file"), "One of the reset scopes should be defined: --all-topics, --topic.")
	s.refuseIf(!s.hasAny(resetModes...), "Option '[reset-offsets]' requires one of the following scenarios: [[%s]]", strings.Join(resetModes, "], ["))
	if err := s.Err(); err != nil {
		return nil, err
	}
	if err := fetchCommitted(s, groups); err != nil {
		return nil, err
	}
	planner := &resetPlanner{session: s}
	scopes, err := planner.scopes(groups)
	if err != nil {
		return nil, err
	}
	if err := planner.askLeaders(scopes); err != nil {
		return nil, err
	}
	plans := map[string]offsets{}
	for i := range groups {
		plan := offsets{}
		for _, tp := range partitionsInHashOrder(scopes[i]) {
			if plan[tp], err = planner.newOffset(&groups[i], tp); err != nil {
				return nil, err
			}
		}
		plans[groups[i].Group] = plan
	}
	return plans, s.Err()
}

// scopes lists the partitions to reset for each group in turn.
func (p *resetPlanner) scopes(groups []describedGroup) ([][]protocol.TopicPartition, error) {
	image, err := p.metadata("listNodes")
	if err != nil {
		return nil, err
	}
	if p.Has("from-file") {
		if p.fromFile, err = readPlans(p.session); err != nil {
			return nil, wrapped("RuntimeException", err)
		}
	}
	scopes := make([][]protocol.TopicPartition, len(groups))
	for i := range groups {
		if scopes[i], err = partitionsToReset(p.session, image, &groups[i]); err != nil {
			return nil, err
		}
		if p.Has("from-file") {
			if scopes[i] = protocol.SortedPartitions(p.fromFile[groups[i].Group]); len(scopes[i]) == 0 {
				p.printGroupError("No reset plan for group " + groups[i].Group + " found.")
			}
		}
	}
	return scopes, nil
}

func (p *resetPlanner) askLeaders(scopes [][]protocol.TopicPartition) (err error) {
	all := distinct(slices.Concat(scopes...))
	if p.hasAny("to-datetime", "by-duration") {
		timestamp, err := resetTimestamp(p.session)
		if err != nil {
			return err
		}
		if p.atTime, err = p.listOffsets(all, max(timestamp, 0)); err != nil {
			return err
		}
	}
	if p.starts, err = p.listOffsets(all, protocol.EarliestTimestamp); err != nil {
		return err
	}
	p.ends, err = p.listOffsets(all, protocol.LatestTimestamp)
	return err
}

func (p *resetPlanner) newOffset(group *describedGroup, tp protocol.TopicPartition) (int64, error) {
	commit, hasCommit := group.committed[tp]
	switch {
	case p.Has("to-earliest"):
		return p.starts[tp], nil
	case p.Has("to-latest"), p.Has("to-current") && !hasCommit:
		return p.ends[tp], nil
	case p.Has("to-current"):
		return commit.Offset, nil
	case p.Has("to-offset"):
		return p.clamp(tp, p.number("to-offset", 64, 0)), nil
	case p.Has("from-file"):
		return p.clamp(tp, p.fromFile[group.Group][tp]), nil
	case p.Has("shift-by") && !hasCommit:
		return 0, illegalArgument("Cannot shift offset for partition %s since there is no current committed offset", tp)
	case p.Has("shift-by"):
		return p.clamp(tp, commit.Offset+min(p.number("shift-by", 64, 0), math.MaxInt64-max(commit.Offset, 0))), nil
	case p.atTime[tp] == protocol.NoOffset:
		p.printf("\nWarn: Partition %d from topic %s is empty. Falling back to latest known offset.\n", tp.Partition, tp.Topic)
		return p.ends[tp], nil
	default:
		return p.atTime[tp], nil
	}
}

// clamp moves an offset to between the log start and the high watermark.
func (p *resetPlanner) clamp(tp protocol.TopicPartition, offset int64) int64 {
	const moved = "New offset (%d) is %s offset for topic partition %s. Value will be set to %d. (org.apache.kafka.tools.GroupOffsetsResetter)"
	switch {
	case p.Err() != nil:
	case offset > p.ends[tp]:
		p.log("WARN", moved, offset, "higher than latest", tp, p.ends[tp])
	case offset < p.starts[tp]:
		p.log("WARN", moved, offset, "lower than earliest", tp, p.starts[tp])
	}
	return min(max(offset, p.starts[tp]), p.ends[tp])
}
