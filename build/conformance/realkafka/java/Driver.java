import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/** Runs Kafka's tools and Java clients for the recorder, which talks to it in JSON lines (see driver.go). */
public final class Driver {
    /** A producer or consumer application. */
    interface App {
        void handle(String op, JsonNode request) throws Exception;
    }

    static final ObjectMapper JSON = new ObjectMapper();
    private static final PrintStream TO_RECORDER = new PrintStream(System.out, true, StandardCharsets.UTF_8);
    private static final Map<String, App> APPS = new ConcurrentHashMap<>();
    private static volatile Inspector inspector;

    public static void main(String[] args) throws Exception {
        var requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        ToolRun.captureStreamsAndExits();
        for (String line; (line = requests.readLine()) != null; ) {
            JsonNode request = JSON.readTree(line);
            new Thread(() -> answer(request), "main").start();
        }
        Runtime.getRuntime().halt(0);
    }

    private static void answer(JsonNode request) {
        ObjectNode reply = JSON.createObjectNode().put("id", request.get("id").asInt());
        String name = request.path("name").asText();
        String op = request.get("op").asText();
        try {
            switch (op) {
                case "connect" -> {
                    if (inspector != null) inspector.close();
                    inspector = new Inspector(properties(request.get("config")), name);
                }
                case "tidy" -> inspector.tidy(request.get("count").asInt());
                case "brokers" -> inspector.brokers(reply.putObject("cluster"));
                case "topic" -> inspector.topic(name, reply.putObject("topic"));
                case "partition" -> inspector.partition(partition(name), reply.putObject("partition"));
                case "offset" -> reply.put("offset", inspector.offset(partition(name), request.get("field").asText()));
                case "log" -> inspector.log(partition(name), reply.putObject("log"));
                case "group" -> inspector.group(name, reply.putObject("group"));
                case "tool" -> new ToolRun(request).run(reply);
                case "time" -> new TimedSending(request).run(reply);
                case "producer" -> APPS.put(name, new ProducerApp(name, request));
                case "consumer" -> APPS.put(name, new ConsumerApp(name, request));
                default -> APPS.get(name).handle(op, request);
            }
        } catch (Throwable failure) {
            reply.put("error", cause(failure).getClass().getSimpleName() + ": " + cause(failure).getMessage());
        }
        send(reply);
    }

    static ObjectNode event(String kind, String client) {
        return JSON.createObjectNode().put("event", kind).put("name", client);
    }

    static void send(ObjectNode message) {
        TO_RECORDER.println(message.toString());
    }

    /** Looks through the wrappers that say nothing about what went wrong. */
    static Throwable cause(Throwable failure) {
        boolean wrapper = failure instanceof ExecutionException || failure.getClass() == KafkaException.class;
        return wrapper && failure.getCause() != null ? cause(failure.getCause()) : failure;
    }

    static TopicPartition partition(String name) {
        int dash = name.lastIndexOf('-');
        return new TopicPartition(name.substring(0, dash), Integer.parseInt(name.substring(dash + 1)));
    }

    static Properties properties(JsonNode config) {
        var properties = new Properties();
        config.properties().forEach(entry -> properties.put(entry.getKey(), entry.getValue().asText()));
        return properties;
    }

    static List<String> strings(JsonNode array) {
        List<String> strings = new ArrayList<>();
        array.forEach(item -> strings.add(item.asText()));
        return strings;
    }
}
