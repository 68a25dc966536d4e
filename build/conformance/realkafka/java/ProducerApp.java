import com.fasterxml.jackson.databind.JsonNode;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.serialization.StringSerializer;

/** The sandbox's producer verbs on a real KafkaProducer, in order on one application thread. */
final class ProducerApp implements Driver.App {
    private final String name;
    private final KafkaProducer<String, String> producer;
    private final ExecutorService thread = Executors.newSingleThreadExecutor();
    private volatile boolean crashed;

    ProducerApp(String name, JsonNode request) {
        this.name = name;
        var config = Driver.properties(request.get("config"));
        producer = new KafkaProducer<>(config, new StringSerializer(), new StringSerializer());
        if (config.containsKey("transactional.id")) later(producer::initTransactions);
    }

    @Override
    public void handle(String op, JsonNode request) throws Exception {
        switch (op) {
            case "send" -> request.get("records").forEach(record -> later(() -> send(record, request.path("sync").asBoolean())));
            case "begin" -> later(producer::beginTransaction);
            case "flush" -> later(producer::flush).get();
            case "commit" -> later(producer::commitTransaction).get();
            case "abort" -> later(producer::abortTransaction).get();
            case "stop" -> {
                later(producer::close).get();
                thread.shutdown();
            }
            case "crash" -> {
                crashed = true;
                thread.shutdownNow();
                producer.close(Duration.ZERO);
            }
            default -> throw new IllegalArgumentException("a producer cannot " + op);
        }
    }

    private Future<?> later(Runnable step) {
        return thread.submit(() -> {
            try {
                step.run();
            } catch (RuntimeException failure) {
                report("error", failure);
            }
        });
    }

    private void send(JsonNode fields, boolean sync) {
        var record = new ProducerRecord<>(fields.get("topic").asText(),
            fields.has("partition") ? (Integer) fields.get("partition").asInt() : null,
            fields.has("timestamp") ? (Long) fields.get("timestamp").asLong() : null,
            fields.path("key").textValue(), fields.path("value").textValue());
        for (String header : Driver.strings(fields.path("headers"))) {
            String[] pair = header.split("=", 2);
            record.headers().add(pair[0], pair[1].getBytes(StandardCharsets.UTF_8));
        }
        try {
            producer.send(record, (stored, failure) -> completed(record, stored, failure));
        } catch (RuntimeException failure) {
            report("failed", failure);
        }
        if (sync) producer.flush();
    }

    private void completed(ProducerRecord<String, String> record, RecordMetadata stored, Exception failure) {
        if (failure != null) {
            report("failed", failure);
        } else if (!crashed) {
            Driver.send(Driver.event("acked", name).put("topicPartition", stored.topic() + "-" + stored.partition())
                .put("offset", stored.offset()).put("value", record.value()));
        }
    }

    private void report(String kind, Exception failure) {
        if (!crashed) Driver.send(Driver.event(kind, name).put("error", Driver.cause(failure).getClass().getSimpleName()));
    }
}
