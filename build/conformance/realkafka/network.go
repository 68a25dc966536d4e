package realkafka

import (
	"encoding/binary"
	"io"
	"net"
	"regexp"
	"sync"
	"sync/atomic"
	"time"
)

const produceAPIKey = 0

// network is a proxy in front of every node, so that a link can fail as it does in the sandbox.
// It tells who is calling by the client id in Kafka's request header.
type network struct {
	mutex       sync.Mutex
	cuts        map[link]bool
	delays      map[link]time.Duration
	dropsReply  map[string]bool
	refused     map[string]bool
	connections map[*connection]bool
}

// link is a pair of parties in sorted order.
type link [2]string

func linkOf(a, b string) link { return link{min(a, b), max(a, b)} }

type connection struct {
	caller, node       string
	upstream, incoming net.Conn
	// broken is set once a frame is lost: a TCP stream cannot go on after a hole.
	broken atomic.Bool
	// lostReply is the correlation id of the produce request at whose reply the connection breaks, or -1.
	lostReply atomic.Int64
}

func newNetwork() *network {
	return &network{
		cuts: map[link]bool{}, delays: map[link]time.Duration{}, dropsReply: map[string]bool{},
		refused: map[string]bool{}, connections: map[*connection]bool{},
	}
}

func (n *network) change(apply func()) {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	apply()
}

func (n *network) heal() {
	n.change(func() {
		clear(n.cuts)
		clear(n.delays)
		clear(n.dropsReply)
	})
	n.disconnect(func(c *connection) bool { return c.broken.Load() })
}

// silence makes a client vanish from the brokers' view while it shuts down, as a killed process would.
func (n *network) silence(client string, shutDown func() error) error {
	n.change(func() { n.refused[client] = true })
	defer n.change(func() { delete(n.refused, client) })
	n.disconnect(func(c *connection) bool { return c.caller == client })
	return shutDown()
}

func (n *network) disconnect(matches func(*connection) bool) {
	n.change(func() {
		for c := range n.connections {
			if matches(c) {
				c.close()
			}
		}
	})
}

// serve relays the connections of listener to the node's own address, until the listener is closed.
func (n *network) serve(listener net.Listener, node, address string) {
	for {
		incoming, err := listener.Accept()
		if err != nil {
			return
		}
		go n.relay(incoming, node, address)
	}
}

func (n *network) relay(incoming net.Conn, node, address string) {
	upstream, err := net.Dial("tcp", address)
	if err != nil {
		_ = incoming.Close()
		return
	}
	c := &connection{node: node, upstream: upstream, incoming: incoming}
	c.lostReply.Store(-1)
	defer c.close()
	frame, err := readFrame(incoming)
	if err != nil {
		return
	}
	c.caller = callerOf(frame)
	n.change(func() { n.connections[c] = true })
	defer n.change(func() { delete(n.connections, c) })
	go n.relayReplies(c)

	for ; err == nil; frame, err = readFrame(incoming) {
		n.change(func() {
			if binary.BigEndian.Uint16(frame[4:]) == produceAPIKey && n.dropsReply[c.caller] {
				delete(n.dropsReply, c.caller)
				c.lostReply.Store(int64(binary.BigEndian.Uint32(frame[8:])))
			}
		})
		n.pass(c, frame, upstream)
	}
}

func (n *network) relayReplies(c *connection) {
	defer c.close()
	for {
		frame, err := readFrame(c.upstream)
		if err != nil {
			return
		}
		if int64(binary.BigEndian.Uint32(frame[4:])) == c.lostReply.Load() {
			return
		}
		n.pass(c, frame, c.incoming)
	}
}

// pass delivers a frame, loses it or holds it back, as the link's faults say.
func (n *network) pass(c *connection, frame []byte, to net.Conn) {
	var delay time.Duration
	n.change(func() {
		between := linkOf(c.caller, c.node)
		delay = n.delays[between]
		if n.cuts[between] {
			c.broken.Store(true)
		}
		if n.refused[c.caller] {
			c.close()
		}
	})
	if c.broken.Load() {
		return
	}
	time.Sleep(delay)
	if _, err := to.Write(frame); err != nil {
		c.close()
	}
}

func (c *connection) close() {
	_ = c.incoming.Close()
	_ = c.upstream.Close()
}

// readFrame reads one request or response, with its four bytes of length.
func readFrame(from io.Reader) ([]byte, error) {
	frame := make([]byte, 4)
	if _, err := io.ReadFull(from, frame); err != nil {
		return nil, err
	}
	frame = append(frame, make([]byte, binary.BigEndian.Uint32(frame))...)
	_, err := io.ReadFull(from, frame[4:])
	return frame, err
}

// brokerClientID matches the ids under which a broker calls other brokers and the controller.
var brokerClientID = regexp.MustCompile(`^(?:broker-|raft-client-)?(\d+)(?:-.*)?$`)

func callerOf(request []byte) string {
	const clientIDAt = 14 // after the length, API key, version, correlation id and the id's own length
	length := max(0, int(int16(binary.BigEndian.Uint16(request[clientIDAt-2:]))))
	id := string(request[clientIDAt : clientIDAt+length])
	return brokerClientID.ReplaceAllString(id, "broker-$1")
}
