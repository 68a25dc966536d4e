import com.fasterxml.jackson.databind.ObjectMapper;
import java.net.*;
import java.nio.file.*;
import java.time.Duration;
import java.util.*;
import org.apache.kafka.clients.consumer.*;
import org.apache.kafka.clients.producer.*;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.serialization.*;

/** Tries each line of combinations.txt on the real class, and prints whether it was accepted or how it was refused. */
public class Verdicts {
    public static void main(String[] args) throws Exception {
        System.setProperty("log4j2.level", "OFF"); // it would log among the answers
        var json = new ObjectMapper();
        // Clients start to connect as soon as they exist, so they get a port of our own that never answers.
        try (var silent = new ServerSocket(0, 200, InetAddress.getLoopbackAddress())) {
            for (var line : Files.readAllLines(Path.of("combinations.txt"))) {
                if (!line.startsWith("java ")) continue;
                var words = List.of(line.split(" "));
                var row = new LinkedHashMap<String, Object>(Map.of("line", line));
                var set = new HashMap<String, String>();
                for (var pair : words.subList(2, words.size())) set.put(pair.split("=", 2)[0], pair.split("=", 2)[1]);
                try {
                    attempt(words.get(1), set, "127.0.0.1:" + silent.getLocalPort(), row);
                } catch (Exception thrown) {
                    Throwable cause = thrown;
                    while (cause.getMessage().startsWith("Failed to construct")) cause = cause.getCause();
                    row.put("error", cause.getClass().getSimpleName());
                    row.put("message", cause.getMessage());
                }
                System.out.println(json.writeValueAsString(row));
            }
        }
    }

    static void attempt(String scope, Map<String, String> set, String address, Map<String, Object> row) {
        var client = new HashMap<String, Object>(set);
        client.put("bootstrap.servers", address);
        switch (scope) {
            case "broker" -> broker(set);
            case "topic" -> new kafka.server.ControllerConfigurationValidator(broker(Map.of()))
                .validate(new ConfigResource(ConfigResource.Type.TOPIC, "t"), set, Map.of());
            case "producer" -> {
                client.put("key.serializer", StringSerializer.class);
                client.put("value.serializer", StringSerializer.class);
                new KafkaProducer<>(client).close(Duration.ZERO);
                row.put("idempotent", new ProducerConfig(client).getBoolean("enable.idempotence"));
            }
            case "consumer" -> {
                client.putIfAbsent("group.id", "g");
                new KafkaConsumer<>(client, new StringDeserializer(), new StringDeserializer()).close(CloseOptions.timeout(Duration.ZERO));
            }
            default -> throw new Error("unknown scope " + scope);
        }
    }

    /** Only parses and checks the settings: no broker starts. */
    static kafka.server.KafkaConfig broker(Map<String, String> set) {
        var properties = new Properties();
        properties.putAll(Map.of("process.roles", "broker", "node.id", "1",
            "controller.listener.names", "CONTROLLER", "controller.quorum.voters", "100@127.0.0.1:9093"));
        properties.putAll(set);
        return kafka.server.KafkaConfig.fromProps(properties, false);
    }
}
