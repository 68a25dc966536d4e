package group

import (
	"fmt"
	"slices"
	"testing"

	"kafkasandbox/engine/internal/node"
	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/record"
	"kafkasandbox/engine/internal/settings"
	"kafkasandbox/engine/internal/sim"
)

const (
	brokerID  = node.ID(1)
	second    = sim.Second
	roundTrip = 2 * sim.Millisecond
)

// rig is a coordinator of group g on a bare host, with a topic t of three partitions and callers that do only what
// a test tells them.
type rig struct {
	t           *testing.T
	env         *node.Env
	coordinator Coordinator
	config      settings.Broker
	image       *protocol.Image
	log         []*record.Batch
	end         int64
	// lagging holds the high watermark where it is, and refuses fails every append.
	lagging       bool
	refuses       protocol.Error
	highWatermark int64
	answers       map[node.CallID]protocol.Message
}

func tp(partition int32) protocol.TopicPartition {
	return protocol.TopicPartition{Topic: "t", Partition: partition}
}

func imageWith(version int64, partitions int) *protocol.Image {
	image := &protocol.Image{Version: version, Topics: []*protocol.TopicImage{
		{Name: protocol.OffsetsTopic, ID: "offsets", Partitions: make([]protocol.PartitionImage, 1)},
	}}
	if partitions > 0 {
		image.Topics = append(image.Topics, &protocol.TopicImage{Name: "t", ID: "t", Partitions: make([]protocol.PartitionImage, partitions)})
	}
	return image
}

func newRig(t *testing.T) *rig {
	t.Helper()
	config, err := settings.ResolveBroker(nil)
	if err != nil {
		t.Fatal(err)
	}
	r := &rig{t: t, env: node.NewEnv(1, sim.Time(sim.Day)), config: config, image: imageWith(1, 3), answers: map[node.CallID]protocol.Message{}}
	r.restart()
	return r
}

// restart replaces the coordinator by one that knows only the log.
func (r *rig) restart() {
	r.env.Kill(brokerID)
	r.coordinator = Coordinator{}
	r.coordinator.Start(r.env.As(brokerID), r)
	r.coordinator.Load(r.env.As(brokerID), r, 0, slices.Values(r.log))
}

func (r *rig) Settings() *settings.Broker                  { return &r.config }
func (r *rig) Image() *protocol.Image                      { return r.image }
func (r *rig) HighWatermark(protocol.TopicPartition) int64 { return r.highWatermark }
func (r *rig) Running(node.ID) node.Actor                  { return r }
func (r *rig) QuietUntil(node.Context, int64) sim.Time     { return 0 }
func (r *rig) OnReply(_ node.Context, reply node.Reply)    { r.answers[reply.Call] = reply.Response }
func (r *rig) OnTimer(ctx node.Context, timer node.Timer)  { r.coordinator.OnTimer(ctx, r, timer) }

func (r *rig) OnRequest(ctx node.Context, request node.Request) {
	r.coordinator.OnRequest(ctx, r, request)
}

func (r *rig) AppendAsLeader(_ node.Context, _ protocol.TopicPartition, batch *record.Batch) (int64, protocol.Error) {
	if r.refuses != protocol.None {
		return 0, r.refuses
	}
	stored := *batch
	stored.BaseOffset = r.end
	if r.log, r.end = append(r.log, &stored), stored.NextOffset(); !r.lagging {
		r.highWatermark = r.end
	}
	return r.end, protocol.None
}

func (r *rig) run(duration sim.Duration) {
	until := r.env.Now.Add(duration)
	for r.env.NextEvent() <= until {
		r.env.Dispatch(r)
	}
	r.env.Now = until
}

func (r *rig) send(request protocol.Message) node.CallID {
	call := r.env.As(node.FirstClient).Call(brokerID, request, sim.Forever)
	r.run(roundTrip)
	return call
}

// answer is nil while the coordinator holds the request.
func answer[T any](r *rig, call node.CallID) *T {
	response, _ := any(r.answers[call]).(*T)
	return response
}

func ask[T any](r *rig, request protocol.Message) *T {
	r.t.Helper()
	response := answer[T](r, r.send(request))
	if response == nil {
		r.t.Fatalf("no answer to %T", request)
	}
	return response
}

func who(id string, generation int32) protocol.Identity {
	return protocol.Identity{Group: "g", MemberID: id, Generation: generation}
}

func joinRequest(name, id string, protocols ...string) *protocol.JoinGroupRequest {
	if protocols == nil {
		protocols = []string{"range"}
	}
	return &protocol.JoinGroupRequest{
		Identity: who(id, protocol.NoGeneration), Peer: protocol.Peer{Name: name, ClientID: name}, Protocols: protocols,
		SessionTimeout: 45 * second, RebalanceTimeout: 20 * second, Subscription: protocol.Subscription{Topics: []string{"t"}},
	}
}

// join gets a member id and joins with it.
func (r *rig) join(name string, protocols ...string) (id string, call node.CallID) {
	r.t.Helper()
	first := ask[protocol.JoinGroupResponse](r, joinRequest(name, "", protocols...))
	r.expect("the first answer", first.Error, protocol.MemberIDRequired)
	return first.MemberID, r.send(joinRequest(name, first.MemberID, protocols...))
}

// settle makes a group of one member that has everything, in generation 1.
func (r *rig) settle(name string) (id string) {
	id, _ = r.join(name)
	r.run(3 * second)
	ask[protocol.SyncGroupResponse](r, &protocol.SyncGroupRequest{
		Identity: who(id, 1), Assignments: []protocol.MemberAssignment{{MemberID: id, Partitions: []protocol.TopicPartition{tp(0), tp(1), tp(2)}}},
	})
	return id
}

func (r *rig) heartbeat(id string, generation int32) protocol.Error {
	return ask[protocol.GroupResponse](r, &protocol.HeartbeatRequest{Identity: who(id, generation)}).Error
}

func commitRequest(sender protocol.Identity, offset int64) *protocol.OffsetCommitRequest {
	return &protocol.OffsetCommitRequest{Identity: sender, Offsets: []protocol.PartitionOffset{{Partition: tp(0), Offset: offset}}}
}

func (r *rig) commit(sender protocol.Identity, offset int64) protocol.Error {
	return ask[protocol.OffsetChangeResponse](r, commitRequest(sender, offset)).Error
}

func (r *rig) committed() int64 {
	return ask[protocol.OffsetFetchResponse](r, &protocol.OffsetFetchRequest{Group: "g", Partitions: []protocol.TopicPartition{tp(0)}}).Offsets[0].Offset
}

func (r *rig) group() Description {
	description, _ := r.coordinator.Describe(r.env.Peek(brokerID), "g")
	return description
}

func (r *rig) expect(what string, got, want any) {
	r.t.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		r.t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func (r *rig) expectGroup(state protocol.GroupState, generation int32, members int) {
	r.t.Helper()
	g := r.group()
	r.expect("state, generation and members", []any{g.State, g.Generation, len(g.Members)}, []any{state, generation, members})
}
