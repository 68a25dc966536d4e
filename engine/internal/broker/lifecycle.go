package broker

import (
	"net/netip"
	"strconv"
	"strings"

	"kafkasandbox/engine/fact"
	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/sim"
)

type phase uint8

const (
	stopped phase = iota
	crashed
	registering
	// waiting is registering after a refusal: the previous process still has its session.
	waiting
	// recovering is registered, but not yet unfenced.
	recovering
	serving
	shuttingDown
)

const (
	noEpoch = -1
	// firstPort is broker 1's. The others count up from it.
	firstPort           = 9092
	controllerTimeout   = 30 * sim.Second
	registrationBackoff = 200 * sim.Millisecond
	// longestShutdown is how long a controlled shutdown waits for the controller.
	longestShutdown = 5 * sim.Minute
)

// Running reports whether the process is alive, whether or not it serves yet.
func (b *Broker) Running() bool { return b.phase > crashed }

// Crashed reports whether the broker is down without having shut down.
func (b *Broker) Crashed() bool { return b.phase == crashed }

// ShuttingDown reports whether a controlled shutdown is under way.
func (b *Broker) ShuttingDown() bool { return b.phase == shuttingDown }

// Serving reports whether the broker takes requests: from when it is first unfenced until it stops.
func (b *Broker) Serving() bool { return b.phase >= serving }

// Registration is the address that the broker advertises. Clients can reach localhost, the loopback addresses and
// the broker's own name, broker-N, at the port that it listens on.
func (b *Broker) Registration() protocol.BrokerImage {
	address, ownPort := b.config.AdvertisedAddress, firstPort+b.ID-1
	if address == "" {
		return protocol.BrokerImage{ID: b.ID, Host: "localhost", Port: ownPort}
	}
	colon := strings.LastIndexByte(address, ':')
	host := strings.Trim(address[:colon], "[]")
	port, _ := strconv.ParseInt(address[colon+1:], 10, 32) // The settings table has checked it.
	ip, _ := netip.ParseAddr(host)
	ownHost := ip.IsLoopback() || strings.EqualFold(host, "localhost") || host == "broker-"+strconv.Itoa(int(b.ID))
	return protocol.BrokerImage{ID: b.ID, Host: host, Port: int32(port), Unreachable: !ownHost || int32(port) != ownPort}
}

// Found starts one of a new cluster's brokers, which the controller has registered already.
func (b *Broker) Found(ctx node.Context, image *protocol.Image) {
	b.boot(ctx)
	b.registered(ctx, image)
	b.finishEvent(ctx)
}

// Start starts a process, which registers with the controller.
func (b *Broker) Start(ctx node.Context) {
	b.boot(ctx)
	b.register(ctx)
}

func (b *Broker) boot(ctx node.Context) {
	b.process = process{
		phase: registering, incarnation: b.incarnation + 1, epoch: noEpoch,
		produces: map[node.CallID]*pendingProduce{}, connections: map[node.ID]*connection{},
		fetches: map[node.ID]parkedFetch{}, forwarded: map[node.CallID]node.Caller{},
		sessions: map[int32]*session{}, fetchers: map[int32]*fetcher{},
	}
}

func (b *Broker) register(ctx node.Context) {
	ctx.Call(node.Controller, &protocol.BrokerRegistrationRequest{
		Broker: b.Registration(), Incarnation: b.incarnation, CleanEpoch: b.cleanEpoch,
	}, controllerTimeout)
}

func (b *Broker) onRegistrationReply(ctx node.Context, reply node.Reply) {
	response, answered := reply.Response.(*protocol.ControllerResponse)
	if answered && response.Error == protocol.None {
		b.registered(ctx, response.Image)
		b.heartbeat(ctx)
		return
	}
	if answered && b.phase != waiting {
		b.phase = waiting
		ctx.Report(fact.Fact{Kind: fact.BrokerWaiting, Broker: b.ID})
	}
	ctx.After(node.Timer{Kind: registrationTimer}, registrationBackoff)
}

func (b *Broker) registered(ctx node.Context, image *protocol.Image) {
	config := &b.config
	b.phase, b.epoch = recovering, image.Broker(b.ID).Epoch
	ctx.Beat(node.Timer{Kind: heartbeatTimer}, config.BrokerHeartbeatInterval)
	ctx.Check(node.Timer{Kind: isrTimer}, config.ReplicaLagTimeMax/2, config.ReplicaLagTimeMax/2)
	ctx.Check(node.Timer{Kind: retentionTimer}, config.LogInitialTaskDelay, config.LogRetentionCheckInterval)
	if config.LogCleanerEnable {
		ctx.Check(node.Timer{Kind: cleanerTimer}, config.LogCleanerBackoff, config.LogCleanerBackoff)
	}
	b.Groups.Start(ctx, b)
	b.Transactions.Start(ctx, b)
	b.applyImage(ctx, image)
}

func (b *Broker) heartbeat(ctx node.Context) {
	ctx.Call(node.Controller, &protocol.BrokerHeartbeatRequest{
		BrokerEpoch: b.epoch, ImageVersion: b.image.Version, WantShutDown: b.phase == shuttingDown,
	}, controllerTimeout)
}

func (b *Broker) onHeartbeatReply(ctx node.Context, reply node.Reply, request *protocol.BrokerHeartbeatRequest) {
	response, answered := reply.Response.(*protocol.ControllerResponse)
	if !answered {
		return
	}
	ctx.Idle()
	b.applyImage(ctx, response.Image)
	if response.ShouldShutDown {
		b.finishEvent(ctx)
		b.stop(ctx, b.epoch)
		ctx.Report(fact.Fact{Kind: fact.BrokerStopped, Broker: b.ID})
	} else if request.WantShutDown {
		ctx.Busy()
		b.heartbeat(ctx)
	}
}

// Shutdown begins a controlled shutdown. The broker stops Running once the controller has moved its work away.
func (b *Broker) Shutdown(ctx node.Context) {
	switch b.phase {
	case stopped, crashed, shuttingDown:
	case registering, waiting:
		b.stop(ctx, b.cleanEpoch)
		ctx.Report(fact.Fact{Kind: fact.BrokerStopped, Broker: b.ID})
	default:
		b.phase = shuttingDown
		// The next leader should start from the present high watermark, which followers may not have heard yet.
		for _, follower := range sim.Keys(b.sessions) {
			b.answerFollower(ctx, follower)
		}
		b.heartbeat(ctx)
		ctx.After(node.Timer{Kind: shutdownTimer}, longestShutdown)
	}
}

func (b *Broker) giveUpOnController(ctx node.Context) {
	b.stop(ctx, b.epoch)
	ctx.Report(fact.Fact{Kind: fact.BrokerStopped, Cause: fact.ControllerSilent, Level: fact.Warning, Broker: b.ID})
}

// Crash kills the process. Nobody is told.
func (b *Broker) Crash(ctx node.Context) {
	if b.Running() {
		b.stop(ctx, noEpoch)
		b.phase = crashed
		ctx.Report(fact.Fact{Kind: fact.BrokerCrashed, Level: fact.Warning, Broker: b.ID, Duration: int64(b.config.BrokerSessionTimeout)})
	}
}

func (b *Broker) stop(ctx node.Context, cleanEpoch int64) {
	for replica := range b.Replicas() {
		replica.role = role{}
	}
	b.cleanEpoch, b.process = cleanEpoch, process{incarnation: b.incarnation}
	ctx.Kill(ctx.Self)
}
