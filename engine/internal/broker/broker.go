// Package broker is a Kafka broker: it serves clients, replicates partitions and looks after their logs, with one
// file for each request. It follows the controller's metadata and decides no leader itself. The rules of a single
// log are partlog's, and groups and transactions belong to the coordinators that it hosts.
package broker

import (
	"kafkasandbox/engine/internal/group"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/settings"
	"kafkasandbox/engine/internal/sim"
	"kafkasandbox/engine/internal/txn"
	"kafkasandbox/engine/text"
)

// Broker is one machine. Its logs outlast its process, as the page cache outlasts a killed one.
type Broker struct {
	ID     int32
	config settings.Broker
	topics map[string]*hostedTopic
	// cleanEpoch is the broker epoch of the last process if that shut down cleanly, and otherwise noEpoch.
	cleanEpoch int64
	process
}

// process is all that a crash forgets.
type process struct {
	Groups       group.Coordinator
	Transactions txn.Coordinator

	phase       phase
	incarnation int64
	epoch       int64
	image       *protocol.Image

	produces    map[node.CallID]*pendingProduce
	connections map[node.ID]*connection
	fetches     map[node.ID]parkedFetch
	deletions   []pendingDeletion
	forwarded   map[node.CallID]node.Caller
	// sessions are the followers that fetch from this broker, and fetchers the leaders that it fetches from.
	sessions map[int32]*session
	fetchers map[int32]*fetcher

	// storedRecords and storedMemory sum the partitions that it leads.
	storedRecords, storedMemory int64
	agenda                      agenda
}

// New returns a broker that has never run.
func New(id int32, overrides settings.Overrides) (*Broker, error) {
	config, err := settings.ResolveBroker(overrides)
	if err != nil {
		return nil, err
	}
	return &Broker{ID: id, config: config, topics: map[string]*hostedTopic{}, cleanEpoch: noEpoch}, nil
}

// Reconfigure replaces all the settings of a broker that is down.
func (b *Broker) Reconfigure(overrides settings.Overrides) error {
	config, err := settings.ResolveBroker(overrides)
	if err != nil {
		return err
	}
	// Eligible leader replicas are safe only if the controller and every leader use the same minimum.
	static := b.config.WithDynamic(nil, b.ID)
	before, _ := static.Topic(nil)
	if after, _ := config.Topic(nil); after.MinInsyncReplicas != before.MinInsyncReplicas {
		return text.M("broker.min-isr-is-cluster-wide")
	}
	b.config = config
	return nil
}

// Settings are the broker's own settings.
func (b *Broker) Settings() *settings.Broker { return &b.config }

// Image is the last metadata that reached this process. It is nil while the broker is down or registering.
func (b *Broker) Image() *protocol.Image { return b.image }

// Stored counts the users' records, and the memory of all records, in the partitions that the broker leads.
func (b *Broker) Stored() (records, memoryBytes int64) { return b.storedRecords, b.storedMemory }

// OnRequest serves clients, other brokers and the controller.
func (b *Broker) OnRequest(ctx node.Context, request node.Request) {
	if update, ok := request.Body.(*protocol.ImageUpdate); ok {
		b.applyImage(ctx, update.Image)
	} else if b.Serving() {
		b.serve(ctx, request)
	} else {
		ctx.Idle()
		ctx.Respond(request.Caller, nil) // Its port is not open yet.
	}
	b.finishEvent(ctx)
}

func (b *Broker) serve(ctx node.Context, request node.Request) {
	switch body := request.Body.(type) {
	case *protocol.ProduceRequest:
		b.receiveProduce(ctx, request.Caller, body)
	case *protocol.ReplicaFetchRequest:
		b.serveFollower(ctx, request.Caller, body)
	case *protocol.FetchRequest:
		b.fetch(ctx, request.Caller, body)
	case *protocol.WriteTxnMarkerRequest:
		b.writeTxnMarker(ctx, request.Caller, body)
	case *protocol.DeleteRecordsRequest:
		b.deleteRecords(ctx, request.Caller, body)
	case protocol.ControllerRequest:
		b.forward(ctx, request.Caller, body)
	default:
		if response := b.answer(ctx, body); response != nil {
			ctx.Idle()
			ctx.Respond(request.Caller, response)
		} else if !b.Groups.OnRequest(ctx, b, request) {
			b.Transactions.OnRequest(ctx, b, request)
		}
	}
}

// answer serves the requests that change nothing here. It returns nil for any other.
func (b *Broker) answer(ctx node.Context, request protocol.Message) protocol.Message {
	switch request := request.(type) {
	case *protocol.MetadataRequest:
		return b.metadata(ctx, request)
	case *protocol.FindCoordinatorRequest:
		return b.findCoordinator(ctx, request)
	case *protocol.ListOffsetsRequest:
		return b.listOffsets(request)
	case *protocol.OffsetForLeaderEpochRequest:
		return b.offsetForLeaderEpoch(request)
	case *protocol.DescribeConfigsRequest:
		return b.describeConfigs(request)
	default:
		return nil
	}
}

// OnReply takes the answers of leaders and of the controller.
func (b *Broker) OnReply(ctx node.Context, reply node.Reply) {
	switch request := reply.Request.(type) {
	case *protocol.ReplicaFetchRequest:
		b.onFetched(ctx, reply)
	case *protocol.BrokerHeartbeatRequest:
		b.onHeartbeatReply(ctx, reply, request)
	case *protocol.BrokerRegistrationRequest:
		b.onRegistrationReply(ctx, reply)
	case *protocol.AlterPartitionRequest:
		b.onAlterPartitionReply(ctx, reply, request)
	case protocol.ControllerRequest:
		b.onForwardedReply(ctx, reply)
	default:
		if !b.Groups.OnReply(ctx, b, reply) {
			b.Transactions.OnReply(ctx, b, reply)
		}
	}
	b.finishEvent(ctx)
}

// The kinds of timer. Those for one caller or peer carry its number.
const (
	followerWaitTimer = "broker.follower-wait"
	fetchWaitTimer    = "broker.fetch-wait"
	fetchBackoffTimer = "broker.fetch-backoff"
	produceTimer      = "broker.produce"
	deletionTimer     = "broker.delete-records"
	heartbeatTimer    = "broker.heartbeat"
	registrationTimer = "broker.registration"
	shutdownTimer     = "broker.shutdown"
	isrTimer          = "broker.isr-check"
	retentionTimer    = "broker.retention-check"
	cleanerTimer      = "broker.cleaner"
)

func timer[N ~int32 | ~int64](kind string, number N) node.Timer {
	return node.Timer{Kind: kind, Number: int64(number)}
}

// OnTimer ends waits and runs the periodic work.
func (b *Broker) OnTimer(ctx node.Context, due node.Timer) {
	switch due.Kind {
	case followerWaitTimer:
		b.answerFollower(ctx, int32(due.Number))
	case fetchWaitTimer:
		b.answerParkedFetch(ctx, node.ID(due.Number))
	case fetchBackoffTimer:
		b.endFetchBackoff(int32(due.Number))
	case produceTimer:
		b.expireProduce(ctx, node.CallID(due.Number))
	case deletionTimer:
		b.finishDeletions(ctx, node.CallID(due.Number))
	case heartbeatTimer:
		ctx.Idle()
		b.heartbeat(ctx)
	case registrationTimer:
		b.register(ctx)
	case shutdownTimer:
		b.giveUpOnController(ctx)
	case isrTimer:
		b.checkISRs(ctx)
	case retentionTimer:
		b.checkRetention(ctx)
	case cleanerTimer:
		b.runCleaner(ctx)
	default:
		if !b.Groups.OnTimer(ctx, b, due) {
			b.Transactions.OnTimer(ctx, b, due)
		}
	}
	b.finishEvent(ctx)
}

// QuietUntil is when the ISR check, retention, the cleaner or a coordinator next has work.
func (b *Broker) QuietUntil(ctx node.Context, _ int64) sim.Time {
	if b.image == nil {
		return sim.Never // The checks start with registration.
	}
	until := min(b.Groups.QuietUntil(b), b.Transactions.QuietUntil(b))
	for replica := range b.Replicas() {
		until = min(until, b.nextISRChange(replica), b.nextHousekeeping(ctx, replica))
	}
	return until
}
