package realkafka

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"os"
	"os/exec"
	"sync"
)

// request is one JSON line to a driver. Which fields count depends on Op.
type request struct {
	ID     int               `json:"id"`
	Op     string            `json:"op"`
	Name   string            `json:"name,omitempty"`
	Config map[string]string `json:"config,omitempty"`
	Field  string            `json:"field,omitempty"`
	Count  int               `json:"count,omitempty"`

	Args          []string `json:"args,omitempty"`
	Stdin         string   `json:"stdin,omitempty"`
	UntilCaughtUp bool     `json:"untilCaughtUp,omitempty"`

	Records []outgoingRecord `json:"records,omitempty"`
	Sync    bool             `json:"sync,omitempty"`

	Keys    int `json:"keys,omitempty"`
	Size    int `json:"size,omitempty"`
	Readers int `json:"readers,omitempty"`

	Topics          []string `json:"topics,omitempty"`
	Assign          []string `json:"assign,omitempty"`
	Commit          string   `json:"commit,omitempty"`
	Manual          bool     `json:"manual,omitempty"`
	WorkMs          int64    `json:"workMs,omitempty"`
	ForwardTo       string   `json:"forwardTo,omitempty"`
	TransactionalID string   `json:"transactionalId,omitempty"`
	TopicPartition  string   `json:"topicPartition,omitempty"`
	Offset          int64    `json:"offset,omitempty"`
}

type outgoingRecord struct {
	Topic     string   `json:"topic"`
	Key       *string  `json:"key,omitempty"`
	Value     *string  `json:"value,omitempty"`
	Partition *int     `json:"partition,omitempty"`
	Timestamp *int64   `json:"timestamp,omitempty"`
	Headers   []string `json:"headers,omitempty"`
}

// message is one JSON line from a driver: the reply to request ID, or an Event of the client Name.
type message struct {
	ID    int
	Error string

	Event          string
	Name           string
	TopicPartition string
	Offset         int64
	Value          string
	Generation     int
	Positions      map[string]int64

	Stdout, Stderr string
	Status         int

	Micros, Requests int64

	Cluster   struct{ Brokers []int }
	Topic     struct{ Partitions int }
	Partition struct {
		Leader        int
		Replicas, Isr []int
	}
	Log struct {
		End      int64
		Segments int
		Records  []storedRecord
	}
	Group struct {
		State                      string
		Coordinator, Members, Idle int
		Committed                  map[string]int64
	}
}

type storedRecord struct {
	Offset int64
	Value  string
}

// driver is a process that runs real clients.
type driver struct {
	process *exec.Cmd
	ended   chan struct{}

	mutex    sync.Mutex
	requests *json.Encoder
	replies  []chan message // by request ID
}

// startDriver runs command in dir. Events reach onEvent in order, and before any later reply is delivered.
func startDriver(command []string, dir string, onEvent func(message)) (*driver, error) {
	process := exec.Command(command[0], command[1:]...)
	process.Dir, process.Stderr = dir, os.Stderr
	process.Env = append(os.Environ(), "LC_ALL=C.UTF-8")
	stdin, err := process.StdinPipe()
	if err != nil {
		return nil, err
	}
	stdout, err := process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := process.Start(); err != nil {
		return nil, err
	}
	d := &driver{process: process, ended: make(chan struct{}), requests: json.NewEncoder(stdin)}
	go d.read(stdout, onEvent)
	return d, nil
}

func (d *driver) read(stdout io.Reader, onEvent func(message)) {
	defer close(d.ended)
	for decoder := json.NewDecoder(stdout); ; {
		var m message
		if decoder.Decode(&m) != nil {
			return
		}
		if m.Event != "" {
			onEvent(m)
			continue
		}
		d.mutex.Lock()
		d.replies[m.ID] <- m
		d.mutex.Unlock()
	}
}

func (d *driver) call(ctx context.Context, r request) (message, error) {
	reply := make(chan message, 1)
	d.mutex.Lock()
	r.ID = len(d.replies)
	d.replies = append(d.replies, reply)
	err := d.requests.Encode(r)
	d.mutex.Unlock()
	if err != nil {
		return message{}, err
	}
	select {
	case m := <-reply:
		if m.Error != "" {
			return m, errors.New(m.Error)
		}
		return m, nil
	case <-d.ended:
		return message{}, errors.New("the driver has ended")
	case <-ctx.Done():
		return message{}, ctx.Err()
	}
}

// do is call for requests whose reply carries nothing.
func (d *driver) do(ctx context.Context, r request) error {
	_, err := d.call(ctx, r)
	return err
}

func (d *driver) kill() {
	_ = d.process.Process.Kill() // it may have ended already
	<-d.ended
	_ = d.process.Wait() // "killed" is the expected outcome
}
