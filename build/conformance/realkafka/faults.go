package realkafka

import (
	"context"
	"errors"
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/pflag"
)

const (
	startLimit = 3 * time.Minute
	tidyLimit  = 45 * time.Second
)

// settings is a repeatable --config k=v flag.
type settings map[string]string

func (s settings) String() string { return fmt.Sprint(map[string]string(s)) }
func (s settings) Type() string   { return "k=v" }

func (s settings) Set(pair string) error {
	key, value, ok := strings.Cut(pair, "=")
	if !ok {
		return errors.New("want k=v")
	}
	s[key] = value
	return nil
}

func newFlags(config settings) *pflag.FlagSet {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.Var(config, "config", "")
	return flags
}

// clusterVerb gives the scenario an empty cluster: the running one if it fits, or else a new one.
func (r *Referee) clusterVerb(ctx context.Context, args []string) error {
	config := settings{}
	flags := newFlags(config)
	brokers := flags.Int("brokers", 3, "")
	if err := flags.Parse(args); err != nil {
		return err
	}
	line := fmt.Sprint(*brokers, config)
	if line == r.clusterLine && !r.cluster.altered {
		err := r.tidyCluster(ctx)
		if err == nil {
			return nil
		}
		log.Printf("starting a new cluster, as the old one would not empty: %v", err)
	}
	dir := filepath.Join(r.workDir, "cluster")
	err := errors.Join(r.stopCluster(), os.Mkdir(dir, 0o755))
	if err != nil {
		return err
	}
	if r.cluster, err = startCluster(ctx, r.kafka, r.java, dir, *brokers, config); err != nil {
		return err
	}
	if err := r.awaitBrokers(ctx, r.cluster.brokers...); err != nil {
		return err
	}
	r.clusterLine = line
	return nil
}

func (r *Referee) stopCluster() error {
	r.clusterLine = ""
	if r.cluster == nil {
		return nil
	}
	return r.cluster.stop()
}

func (r *Referee) tidyCluster(ctx context.Context) error {
	r.cluster.network.heal()
	for _, broker := range r.cluster.brokers {
		if broker.process == nil {
			if err := r.cluster.start(broker); err != nil {
				return err
			}
		}
	}
	if err := r.awaitBrokers(ctx, r.cluster.brokers...); err != nil {
		return err
	}
	return errors.Join(eventually(ctx, tidyLimit, func() error {
		return r.java.do(ctx, request{Op: "tidy", Count: len(r.cluster.brokers)})
	}), sleep(ctx, typingPause))
}

// awaitBrokers returns once each of the brokers itself says that they have all joined.
func (r *Referee) awaitBrokers(ctx context.Context, brokers ...*node) error {
	for _, asked := range brokers {
		err := eventually(ctx, startLimit, func() error {
			if err := r.connectInspector(ctx, asked.advertised); err != nil {
				return err
			}
			reply, err := r.java.call(ctx, request{Op: "brokers"})
			if err == nil && slices.ContainsFunc(brokers, func(b *node) bool { return !slices.Contains(reply.Cluster.Brokers, b.id) }) {
				err = fmt.Errorf("only brokers %v have joined", reply.Cluster.Brokers)
			}
			return err
		})
		if err != nil {
			output, _ := os.ReadFile(filepath.Join(r.cluster.dir, asked.name+".out")) // only to help with the error
			return fmt.Errorf("%s did not start: %w\n%s", asked.name, err, output[max(0, len(output)-2000):])
		}
	}
	return r.connectInspector(ctx, r.cluster.bootstrapServers())
}

func (r *Referee) connectInspector(ctx context.Context, addresses string) error {
	return r.java.do(ctx, request{Op: "connect", Name: r.cluster.dir, Config: settings{
		"bootstrap.servers": addresses, "client.id": "inspector", "request.timeout.ms": "4000", "default.api.timeout.ms": "4000",
	}})
}

func (r *Referee) brokerVerb(ctx context.Context, args []string) error {
	config := settings{}
	flags := newFlags(config)
	leaderOf, coordinatorOf := flags.String("leader-of", "", ""), flags.String("coordinator-of", "", "")
	if err := flags.Parse(args); err != nil {
		return err
	}
	if flags.Arg(0) == "add" {
		r.cluster.altered = true
		added, err := r.cluster.addBroker(ctx)
		if err != nil {
			return err
		}
		return r.awaitBrokers(ctx, added)
	}
	id, err := flags.Arg(1), error(nil)
	if *leaderOf != "" {
		id, err = r.ask(ctx, query{kind: "partition", name: *leaderOf, field: "leader"})
	} else if *coordinatorOf != "" {
		id, err = r.ask(ctx, query{kind: "group", name: *coordinatorOf, field: "coordinator"})
	}
	if err != nil {
		return err
	}
	number, err := strconv.Atoi(id)
	if err != nil || number < 1 || number > len(r.cluster.brokers) {
		return fmt.Errorf("no broker %q", id)
	}
	return r.operateBroker(ctx, flags.Arg(0), r.cluster.brokers[number-1], config)
}

func (r *Referee) operateBroker(ctx context.Context, action string, broker *node, config settings) error {
	switch action {
	case "crash":
		broker.end(syscall.SIGKILL)
		return nil
	case "stop":
		broker.end(syscall.SIGTERM)
		return nil
	case "restart", "start":
		if action == "restart" {
			broker.end(syscall.SIGTERM)
		}
		return r.startBroker(ctx, broker, config)
	}
	return fmt.Errorf("a broker cannot %q", action)
}

func (r *Referee) startBroker(ctx context.Context, broker *node, config settings) error {
	r.cluster.altered = r.cluster.altered || len(config) > 0
	maps.Copy(broker.config, config)
	advertised, changed := config["advertised.listeners"]
	if changed && !strings.Contains(advertised, "://localhost:") {
		return r.startMisadvertised(ctx, broker)
	}
	broker.config["advertised.listeners"] = "PLAINTEXT://" + broker.advertised
	if err := r.cluster.start(broker); err != nil {
		return err
	}
	return r.awaitBrokers(ctx, broker)
}

// startMisadvertised stands in for a host that clients cannot reach. No connection may leave the
// recorder's own ports, so the broker advertises one of them at which every call is hung up.
func (r *Referee) startMisadvertised(ctx context.Context, broker *node) error {
	deadEnd, err := r.cluster.deadEnd()
	if err != nil {
		return err
	}
	broker.config["advertised.listeners"] = "PLAINTEXT://" + deadEnd
	if err := r.cluster.start(broker); err != nil {
		return err
	}
	// The inspector bootstraps like any client, so its first call at the dead end shows that the broker is up.
	return eventually(ctx, startLimit, func() error {
		if err := r.connectInspector(ctx, broker.advertised); err != nil {
			return err
		}
		_, _ = r.java.call(ctx, request{Op: "brokers"}) // it is meant to fail
		if !r.cluster.deadEndCalled.Load() {
			return errors.New("no client has been sent to the advertised address")
		}
		return nil
	})
}

func (r *Referee) networkVerb(_ context.Context, args []string) error {
	n := r.cluster.network
	switch {
	case slices.Equal(args, []string{"heal"}):
		n.heal()
	case len(args) == 2 && args[0] == "drop-reply":
		n.change(func() { n.dropsReply[args[1]] = true })
	case len(args) == 3 && args[0] == "cut":
		n.change(func() { n.cuts[linkOf(args[1], args[2])] = true })
	case len(args) == 4 && args[0] == "delay":
		delay, err := time.ParseDuration(args[3])
		n.change(func() { n.delays[linkOf(args[1], args[2])] = delay })
		return err
	default:
		return fmt.Errorf("the recorder has no command \"network %s\"", strings.Join(args, " "))
	}
	return nil
}
