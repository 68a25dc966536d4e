package export

import (
	"strings"

	"kafkasandbox/engine/internal/protocol"
	"kafkasandbox/engine/internal/settings"
	"kafkasandbox/engine/text"
)

const (
	// firstPort is broker 1's port on the user's computer.
	firstPort = 9092
	// controllerID is above any broker's.
	controllerID = "1000"
)

func hostAddress(broker int32) string { return "127.0.0.1:" + number(firstPort+broker-1) }

// compose has a controller of its own, as the sandbox does. A broker has one listener for the containers and one for
// the host, because each must be told an address that it can reach.
func (e *exporter) compose() string {
	var out lines
	service := func(name string, own, chosen settings.Overrides) {
		out.add("  "+name+":", "    image: apache/kafka:"+KafkaVersion, "    environment:", `      CLUSTER_ID: "a2Fma2Etc2FuZGJveC0wMQ"`)
		shared := settings.Overrides{
			{Name: "controller.quorum.voters", Value: controllerID + "@controller:9093"},
			{Name: "controller.listener.names", Value: "CONTROLLER"},
		}
		for _, setting := range own.With(shared).With(e.portable(chosen)) {
			out.add("      KAFKA_" + strings.ToUpper(strings.ReplaceAll(setting.Name, ".", "_")) + ": " + yaml(setting.Value))
		}
	}
	out.add("# Programs on this computer connect to "+hostAddress(1)+", and other containers to kafka-1:19092.", "services:")
	service("controller", settings.Overrides{
		{Name: "node.id", Value: controllerID}, {Name: "process.roles", Value: "controller"}, {Name: "listeners", Value: "CONTROLLER://:9093"},
	}, e.Config)
	for _, each := range e.Brokers {
		name := "kafka-" + number(each.ID)
		out.add("")
		service(name, settings.Overrides{
			{Name: "node.id", Value: number(each.ID)}, {Name: "process.roles", Value: "broker"},
			{Name: "listeners", Value: "INTERNAL://:19092,HOST://:9092"},
			{Name: "advertised.listeners", Value: "INTERNAL://" + name + ":19092,HOST://" + hostAddress(each.ID)},
			{Name: "listener.security.protocol.map", Value: "CONTROLLER:PLAINTEXT,INTERNAL:PLAINTEXT,HOST:PLAINTEXT"},
			{Name: "inter.broker.listener.name", Value: "INTERNAL"},
		}, each.Settings().InEffect())
		out.add("    ports: ["+yaml(hostAddress(each.ID)+":9092")+"]", "    depends_on: [controller]", "    healthcheck:",
			`      test: ["CMD", "bash", "-c", "exec 3<>/dev/tcp/127.0.0.1/19092"]`, "      interval: 3s", "      retries: 60")
		if !each.Running() {
			e.note("export.broker-down", text.N("id", each.ID))
		}
	}
	return out.String()
}

// portable keeps the settings that the sandbox acts on, but for the addresses, which are Compose's to give.
func (e *exporter) portable(chosen settings.Overrides) (kept settings.Overrides) {
	for _, setting := range chosen {
		if known, found := settings.Lookup(settings.ScopeBroker, setting.Name); found && known.Use == settings.Modelled && setting.Name != "advertised.listeners" {
			kept = append(kept, setting)
		} else {
			e.note("export.broker-setting", text.S("setting", setting.Name))
		}
	}
	return kept
}

func (e *exporter) topicScript() string {
	var out lines
	out.add("#!/bin/sh", "# Creates the topics. KAFKA_TOPICS can name another way to run Kafka's tool, with its --bootstrap-server.",
		"set -eu", `cd "$(dirname "$0")"`, "export MSYS_NO_PATHCONV=1 # Git Bash would rewrite the tool's path.",
		`tool=${KAFKA_TOPICS:-docker compose exec -T kafka-1 /opt/kafka/bin/kafka-topics.sh --bootstrap-server kafka-1:19092}`, "")
	for _, topic := range e.Image().Topics {
		if protocol.IsInternal(topic.Name) {
			continue
		}
		line := "$tool --create --if-not-exists " + shell("--topic="+topic.Name) + " --partitions " + number(len(topic.Partitions)) +
			" --replication-factor " + number(len(topic.Partitions[0].Replicas)-len(topic.Partitions[0].Removing))
		for _, config := range topic.Configs {
			line += " \\\n  --config " + shell(config.Name+"="+config.Value)
		}
		out.add(line)
	}
	return out.String()
}

func (e *exporter) bootstrap() string {
	var addresses []string
	for _, each := range e.Brokers[:min(len(e.Brokers), 3)] {
		addresses = append(addresses, hostAddress(each.ID))
	}
	return "bootstrap_servers=support.servers(" + python(strings.Join(addresses, ",")) + ")"
}
