package realkafka

import (
	"context"
	"fmt"
	"maps"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
)

const (
	controllerID = 100
	clusterID    = "conformanceClusterId_A"
)

// cluster is a real KRaft cluster: one controller and its brokers, each a process behind a proxy.
type cluster struct {
	kafka      installation
	tools      *driver
	dir        string
	network    *network
	config     map[string]string
	controller *node
	brokers    []*node // broker 1 first
	// altered is set by a change that outlives the scenario, so that the cluster is not reused.
	altered bool

	deadEndListener net.Listener
	deadEndCalled   atomic.Bool
}

type node struct {
	id   int
	name string
	// address is where the process listens, and advertised is where its proxy does.
	address, advertised string
	config              map[string]string
	process             *exec.Cmd
	proxy               net.Listener
}

func startCluster(ctx context.Context, kafka installation, tools *driver, dir string, brokers int, config map[string]string) (*cluster, error) {
	replicas := strconv.Itoa(min(3, brokers))
	c := &cluster{kafka: kafka, tools: tools, dir: dir, network: newNetwork(), config: map[string]string{
		"offsets.topic.replication.factor":         replicas,
		"transaction.state.log.replication.factor": replicas,
		"transaction.state.log.min.isr":            strconv.Itoa(min(2, brokers)),
	}}
	maps.Copy(c.config, config)
	var err error
	if c.controller, err = c.addNode(ctx, controllerID, "controller"); err != nil {
		return c, err
	}
	for range brokers {
		if _, err := c.addBroker(ctx); err != nil {
			return c, err
		}
	}
	return c, nil
}

func (c *cluster) addBroker(ctx context.Context) (*node, error) {
	id := len(c.brokers) + 1
	broker, err := c.addNode(ctx, id, "broker-"+strconv.Itoa(id))
	if err == nil {
		c.brokers = append(c.brokers, broker)
	}
	return broker, err
}

func (c *cluster) addNode(ctx context.Context, id int, name string) (*node, error) {
	n := &node{id: id, name: name, config: maps.Clone(c.config)}
	var err error
	if n.address, err = freeAddress(); err != nil {
		return nil, err
	}
	n.advertised = n.address
	if c.kafka.purpose == ForAnswers {
		if n.advertised, err = freeAddress(); err != nil {
			return nil, err
		}
	}
	role, listener, controller := "broker", "PLAINTEXT", c.controller
	if id == controllerID {
		role, listener, controller = "controller", "CONTROLLER", n
	}
	maps.Copy(n.config, map[string]string{
		"node.id":                        strconv.Itoa(id),
		"process.roles":                  role,
		"listeners":                      listener + "://" + n.address,
		"advertised.listeners":           listener + "://" + n.advertised,
		"listener.security.protocol.map": "PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT",
		"controller.listener.names":      "CONTROLLER",
		"controller.quorum.voters":       fmt.Sprintf("%d@%s", controllerID, controller.advertised),
		"log.dirs":                       filepath.Join(c.dir, name),
	})
	if err := c.format(ctx, n); err != nil {
		return nil, err
	}
	return n, c.start(n)
}

// format prepares the node's storage with Kafka's own tool.
func (c *cluster) format(ctx context.Context, n *node) error {
	path, err := c.writeConfig(n)
	if err != nil {
		return err
	}
	reply, err := c.tools.call(ctx, request{Op: "tool", Name: "kafka.tools.StorageTool", Args: []string{"format", "--cluster-id", clusterID, "--config", path}})
	if err == nil && reply.Status != 0 {
		err = fmt.Errorf("formatting %s: %s%s", n.name, reply.Stdout, reply.Stderr)
	}
	return err
}

func (c *cluster) writeConfig(n *node) (string, error) {
	var text strings.Builder
	for _, key := range slices.Sorted(maps.Keys(n.config)) {
		text.WriteString(key + "=" + n.config[key] + "\n")
	}
	path := filepath.Join(c.dir, n.name+".properties")
	return path, os.WriteFile(path, []byte(text.String()), 0o644)
}

func (c *cluster) start(n *node) error {
	if n.process != nil {
		return fmt.Errorf("%s is running already", n.name)
	}
	path, err := c.writeConfig(n)
	if err != nil {
		return err
	}
	output, err := os.Create(filepath.Join(c.dir, n.name+".out"))
	if err != nil {
		return err
	}
	defer func() { _ = output.Close() }() // the process has its own copy
	if n.advertised != n.address {
		if n.proxy, err = net.Listen("tcp", n.advertised); err != nil {
			return err
		}
		go c.network.serve(n.proxy, n.name, n.address)
	}
	command := c.kafka.java("kafka.Kafka", path)
	process := exec.Command(command[0], command[1:]...)
	process.Stdout, process.Stderr = output, output
	if err := process.Start(); err != nil {
		n.closeProxy()
		return err
	}
	n.process = process
	return nil
}

// end stops the node: SIGTERM is Kafka's controlled shutdown, and SIGKILL a crash.
func (n *node) end(signal syscall.Signal) {
	if n == nil || n.process == nil {
		return
	}
	_ = n.process.Process.Signal(signal) // it may have died by itself
	_ = n.process.Wait()                 // ending by a signal counts as an error
	n.closeProxy()
	n.process = nil
}

func (n *node) closeProxy() {
	if n.proxy != nil {
		_ = n.proxy.Close()
	}
}

func (c *cluster) stop() error {
	for _, broker := range c.brokers {
		broker.end(syscall.SIGKILL)
	}
	c.controller.end(syscall.SIGKILL)
	if c.deadEndListener != nil {
		_ = c.deadEndListener.Close()
	}
	return os.RemoveAll(c.dir)
}

// deadEnd gives an address at which every connection is closed at once.
func (c *cluster) deadEnd() (string, error) {
	if c.deadEndListener == nil {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return "", err
		}
		c.deadEndListener = listener
		go func() {
			for call, err := listener.Accept(); err == nil; call, err = listener.Accept() {
				c.deadEndCalled.Store(true)
				_ = call.Close()
			}
		}()
	}
	return c.deadEndListener.Addr().String(), nil
}

func (c *cluster) bootstrapServers() string {
	var addresses []string
	for _, broker := range c.brokers {
		if broker.process != nil {
			addresses = append(addresses, broker.advertised)
		}
	}
	return strings.Join(addresses, ",")
}

// nextPort counts up from a block chosen by process id, below the range that the system gives to
// outgoing connections, so that a stopped broker finds its ports still free.
var nextPort = 10000 + os.Getpid()%40*500

func freeAddress() (string, error) {
	var err error
	for range 100 {
		nextPort++
		var listener net.Listener
		if listener, err = net.Listen("tcp", "127.0.0.1:"+strconv.Itoa(nextPort)); err == nil {
			return listener.Addr().String(), listener.Close()
		}
	}
	return "", err
}
