import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Sends a load as fast as its settings allow. Unlike ProducerApp it reports nothing on the way, which would cost time. */
final class TimedSending {
    private final JsonNode request;
    private final String topic;
    private final Properties config;
    private final AtomicInteger unread;
    private final CountDownLatch allRead;
    private final CountDownLatch allJoined;

    TimedSending(JsonNode request) {
        this.request = request;
        topic = request.get("name").asText();
        config = Driver.properties(request.get("config"));
        unread = new AtomicInteger(request.get("count").asInt());
        allJoined = new CountDownLatch(request.path("readers").asInt());
        allRead = new CountDownLatch(Math.min(1, request.path("readers").asInt()));
    }

    void run(ObjectNode reply) throws Exception {
        String group = UUID.randomUUID().toString();
        List<Thread> readers = new ArrayList<>();
        for (int i = 0; i < request.path("readers").asInt(); i++) readers.add(new Thread(() -> read(group)));
        readers.forEach(Thread::start);
        allJoined.await();
        try (var producer = new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer())) {
            producer.partitionsFor(topic);
            long began = System.nanoTime();
            send(producer);
            allRead.await();
            reply.put("micros", (System.nanoTime() - began) / 1000);
            reply.put("requests", Math.round(request.get("count").asInt() / metric(producer, "records-per-request-avg")));
        }
        for (Thread reader : readers) reader.join();
    }

    private void send(KafkaProducer<byte[], byte[]> producer) throws Exception {
        int count = request.get("count").asInt(), keys = request.get("keys").asInt(), size = request.get("size").asInt();
        boolean sync = request.path("sync").asBoolean();
        var failure = new AtomicReference<Exception>();
        for (int n = 0; n < count; n++) {
            var record = new ProducerRecord<>(topic, bytes("user-" + n % keys), Arrays.copyOf(bytes("order " + n), size));
            var stored = producer.send(record, (where, error) -> {
                if (error != null) failure.set(error);
            });
            if (sync) stored.get();
        }
        producer.flush();
        if (failure.get() != null) throw failure.get();
    }

    private void read(String group) {
        Map<String, Object> settings = Map.of("bootstrap.servers", config.get("bootstrap.servers"), "group.id", group);
        try (var consumer = new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer())) {
            consumer.subscribe(List.of(topic));
            int share = consumer.partitionsFor(topic).size() / request.get("readers").asInt();
            while (consumer.assignment().size() != share) consumer.poll(Duration.ofMillis(100));
            consumer.assignment().forEach(consumer::position);
            allJoined.countDown();
            while (unread.addAndGet(-consumer.poll(Duration.ofMillis(100)).count()) > 0) continue;
            allRead.countDown();
        }
    }

    private static byte[] bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }

    private static double metric(KafkaProducer<?, ?> producer, String name) {
        return (Double) producer.metrics().values().stream()
            .filter(metric -> metric.metricName().name().equals(name)).findAny().orElseThrow().metricValue();
    }
}
