package export

import (
	"cmp"
	"slices"
	"strings"

	"kafkasandbox/engine/internal/assignor"
	"kafkasandbox/engine/internal/partitioner"
	"kafkasandbox/engine/internal/settings"
	"kafkasandbox/engine/text"
)

// A client's settings are written as they are in effect, whichever library it acts like. Those that equal
// kafka-python's defaults are left out.

func orNone(s string) string {
	if s == "" {
		return "None"
	}
	return python(s)
}

func producerArguments(p *settings.Producer) []string {
	placing := "None"
	switch {
	case p.IgnoreKeys && p.Keyless == settings.RoundRobin:
		placing = "support.RoundRobin()"
	case p.IgnoreKeys:
		placing = "support.IgnoreKeys()"
	case p.Hash == partitioner.CRC32:
		placing = "support.Hashing(support.crc32)"
	case p.Hash == partitioner.FNV1a:
		placing = "support.Hashing(support.fnv1a)"
	}
	return []string{
		"client_id=" + orNone(p.ClientID), "acks=" + number(p.Acks), "enable_idempotence=" + boolean(p.EnableIdempotence),
		"retries=" + number(p.Retries), "max_in_flight_requests_per_connection=" + number(p.MaxInFlight),
		"batch_size=" + number(p.BatchSize), "linger_ms=" + millis(p.Linger), "max_request_size=" + number(p.MaxRequestSize),
		"max_block_ms=" + millis(p.MaxBlock), "delivery_timeout_ms=" + millis(p.DeliveryTimeout),
		"request_timeout_ms=" + millis(p.RequestTimeout), "retry_backoff_ms=" + millis(p.RetryBackoff),
		"metadata_max_age_ms=" + millis(p.MetadataMaxAge), "transactional_id=" + orNone(p.TransactionalID),
		"transaction_timeout_ms=" + millis(p.TransactionTimeout), "partitioner=" + placing,
	}
}

var assignorClasses = map[assignor.Strategy]string{
	assignor.Range: "RangePartitionAssignor", assignor.RoundRobin: "RoundRobinPartitionAssignor",
	assignor.Sticky: "StickyPartitionAssignor", assignor.CooperativeSticky: "CooperativeStickyAssignor",
}

func consumerArguments(c *settings.Consumer) []string {
	var assignors []string
	for _, strategy := range c.PartitionAssignmentStrategy {
		// Java's default list mixes the two kinds and rebalances eagerly. kafka-python refuses a mix.
		if strategy.Cooperative() == c.Cooperative() {
			assignors = append(assignors, "support."+assignorClasses[strategy])
		}
	}
	reset := map[settings.OffsetReset]string{settings.ResetLatest: "latest", settings.ResetNone: "none"}[c.AutoOffsetReset]
	isolation := "read_uncommitted"
	if c.ReadCommitted {
		isolation = "read_committed"
	}
	return []string{
		"client_id=" + orNone(c.ClientID), "group_id=" + orNone(c.GroupID), "group_instance_id=" + orNone(c.GroupInstanceID),
		"auto_offset_reset=" + python(cmp.Or(reset, "earliest")), "isolation_level=" + python(isolation),
		"enable_auto_commit=" + boolean(c.EnableAutoCommit), "auto_commit_interval_ms=" + millis(c.AutoCommitInterval),
		"partition_assignment_strategy=[" + cmp.Or(strings.Join(assignors, ", "), "support.RangePartitionAssignor") + "]",
		"session_timeout_ms=" + millis(c.SessionTimeout), "heartbeat_interval_ms=" + millis(c.HeartbeatInterval),
		"max_poll_interval_ms=" + millis(c.MaxPollInterval), "max_poll_records=" + number(c.MaxPollRecords),
		"fetch_min_bytes=" + number(c.FetchMinBytes), "fetch_max_bytes=" + number(c.FetchMaxBytes),
		"max_partition_fetch_bytes=" + number(c.MaxPartitionFetchBytes), "fetch_max_wait_ms=" + millis(c.FetchMaxWait),
		"allow_auto_create_topics=" + boolean(c.AllowAutoCreateTopics), "metadata_max_age_ms=" + millis(c.MetadataMaxAge),
		"request_timeout_ms=" + millis(c.RequestTimeout), "retry_backoff_ms=" + millis(c.RetryBackoff),
	}
}

func without(arguments, defaults []string) []string {
	return slices.DeleteFunc(arguments, func(argument string) bool { return slices.Contains(defaults, argument) })
}

func (e *exporter) producerSettings(name string, p settings.Producer) []string {
	defaults, _ := settings.ResolveProducer(settings.KafkaPython, nil) // The defaults are valid.
	if p.Hash == partitioner.XXHash {
		e.note("export.setting", text.S("name", name), text.S("setting", "partitioner.class=xxhash"))
	}
	// librdkafka can wait for ever, and has timeouts that kafka-python would refuse together.
	const longest = 1<<31 - 1
	p.MaxBlock = min(p.MaxBlock, longest*1000)
	p.DeliveryTimeout = min(max(p.DeliveryTimeout, p.Linger+p.RequestTimeout), longest*1000)
	if p.EnableIdempotence {
		p.MaxInFlight = min(p.MaxInFlight, defaults.MaxInFlight)
	}
	p.ClientID = cmp.Or(p.ClientID, name)
	return append([]string{e.bootstrap()}, without(producerArguments(&p), producerArguments(&defaults))...)
}

func (e *exporter) consumerSettings(name string, c settings.Consumer) []string {
	defaults, _ := settings.ResolveConsumer(settings.KafkaPython, nil) // The defaults are valid.
	if c.AutoOffsetReset == settings.ResetByDuration {
		e.note("export.by-duration", text.S("name", name))
	}
	if c.GroupProtocol == settings.ConsumerProtocol {
		c.GroupProtocol = defaults.GroupProtocol
		c.SessionTimeout, c.HeartbeatInterval, c.PartitionAssignmentStrategy = defaults.SessionTimeout, defaults.HeartbeatInterval, defaults.PartitionAssignmentStrategy
	}
	return append([]string{e.bootstrap()}, without(consumerArguments(&c), consumerArguments(&defaults))...)
}

// noteUnknown tells of each chosen setting that kafka-python does not have.
func (e *exporter) noteUnknown(name string, library settings.Client, scope settings.Scope, chosen settings.Overrides) {
	known := settings.KafkaPython.Settings(scope)
	for _, setting := range chosen {
		means := library.Meaning(scope, setting.Name)
		if !slices.ContainsFunc(known, func(s settings.Setting) bool { return s.Means == means }) {
			e.note("export.setting", text.S("name", name), text.S("setting", setting.String()))
		}
	}
}
