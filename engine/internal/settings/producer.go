package settings

import (
	"math"
	"strconv"

	"kafkasandbox/engine/internal/partitioner"
	"kafkasandbox/engine/internal/sim"
)

// idempotentInFlight is how many batches of a producer a leader remembers, and so how many may be under way.
const idempotentInFlight = 5

// ResolveProducer checks a producer's settings as its client library would, and fills in that library's defaults.
func ResolveProducer(client Client, overrides Overrides) (Producer, error) {
	v, err := read(client, ScopeProducer, overrides)
	if err != nil {
		return Producer{}, err
	}
	producer := Producer{
		Client:             client,
		Acks:               AcksAll,
		EnableIdempotence:  v.flag("enable.idempotence"),
		Retries:            v.number("retries"),
		MaxInFlight:        v.number("max.in.flight.requests.per.connection"),
		BatchSize:          v.number("batch.size"),
		BatchNumMessages:   math.MaxInt32,
		Linger:             v.duration("linger.ms"),
		BufferMemory:       v.long("buffer.memory"),
		MaxRequestSize:     v.number("max.request.size"),
		MaxBlock:           v.duration("max.block.ms"),
		DeliveryTimeout:    v.duration("delivery.timeout.ms"),
		RequestTimeout:     v.duration("request.timeout.ms"),
		RetryBackoff:       v.duration("retry.backoff.ms"),
		RetryBackoffMax:    v.duration("retry.backoff.max.ms"),
		MetadataMaxAge:     v.duration("metadata.max.age.ms"),
		TransactionalID:    v.text("transactional.id"),
		TransactionTimeout: v.duration("transaction.timeout.ms"),
	}
	producer.ClientID, _ = v.given.Get("client.id")
	if v.text("acks") != "all" {
		producer.Acks = Acks(v.long("acks"))
	}
	finish := [...]func(*values, *Producer) error{javaProducer, pythonProducer, librdkafkaProducer}[client]
	if err := finish(v, &producer); err != nil {
		return Producer{}, err
	}
	return producer, nil
}

func javaProducer(v *values, p *Producer) error {
	p.IgnoreKeys = v.flag("partitioner.ignore.keys")
	if err := v.choosePartitioner(p); err != nil {
		return err
	}
	if err := v.settleIdempotence(p); err != nil {
		return err
	}
	if least := attemptTime(p); p.DeliveryTimeout < least {
		if v.isSet("delivery.timeout.ms") {
			return v.refusal("delivery.timeout.ms should be equal to or larger than linger.ms + request.timeout.ms")
		}
		p.DeliveryTimeout = least
	}
	return nil
}

// attemptTime is how long one attempt to deliver a record can take, within the range of delivery.timeout.ms.
func attemptTime(p *Producer) sim.Duration {
	limit := sim.Millis(math.MaxInt32)
	return min(min(p.Linger, limit)+p.RequestTimeout, limit)
}

// settleIdempotence follows the Java client: idempotence that is only a default gives way, and one asked for does not.
func (v *values) settleIdempotence(p *Producer) error {
	asked := p.EnableIdempotence && v.isSet("enable.idempotence")
	switch {
	case asked && p.Retries == 0:
		return v.refusal("Must set retries to non-zero when using the idempotent producer.")
	case asked && p.Acks != AcksAll:
		return v.refusal("Must set acks to all in order to use the idempotent producer. " +
			"Otherwise we cannot guarantee idempotence.")
	case p.EnableIdempotence && p.MaxInFlight > idempotentInFlight:
		return v.refusal("To use the idempotent producer, max.in.flight.requests.per.connection must be set to at most 5. " +
			"Current value is " + strconv.Itoa(p.MaxInFlight) + ".")
	}
	p.EnableIdempotence = p.EnableIdempotence && p.Retries > 0 && p.Acks == AcksAll
	if p.TransactionalID != "" && !p.EnableIdempotence {
		return v.refusal("Cannot set a transactional.id without also enabling idempotence.")
	}
	return nil
}

func (v *values) choosePartitioner(p *Producer) error {
	switch class := v.text("partitioner.class"); class {
	case "":
	case "round-robin", "org.apache.kafka.clients.producer.RoundRobinPartitioner":
		p.IgnoreKeys, p.Keyless = true, RoundRobin
	case "xxhash": // partitioner.ignore.keys only speaks to the built-in partitioner
		p.IgnoreKeys, p.Hash = false, partitioner.XXHash
	default:
		setting := v.client.meaning(v.scope, "partitioner.class")
		return explain(v.invalid(setting.Name, class, "Class "+class+" could not be found."), choices(setting.Choices))
	}
	return nil
}
