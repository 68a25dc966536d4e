import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.Map;
import java.util.Properties;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.FutureTask;
import java.util.concurrent.locks.LockSupport;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.CommitFailedException;
import org.apache.kafka.clients.consumer.ConsumerRebalanceListener;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RebalanceInProgressException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;

/** The sandbox's consumer verbs on a real KafkaConsumer: an ordinary poll loop with a mailbox. */
final class ConsumerApp implements Driver.App, ConsumerRebalanceListener {
    private static final Duration POLL = Duration.ofMillis(200);
    private static final Duration MANUAL_POLL = Duration.ofSeconds(10);

    private final String name;
    private final KafkaConsumer<String, String> consumer;
    private final String commit;
    private final boolean manual;
    private final boolean inGroup;
    private final long workMs;
    private final String forwardTo;
    private final boolean transactional;
    private final KafkaProducer<String, String> forwarder;
    private final Queue<FutureTask<?>> mailbox = new ConcurrentLinkedQueue<>();
    private final Thread thread = new Thread(this::run);
    private ObjectNode lastState;
    private volatile boolean hung;
    private volatile boolean stopping;
    private volatile boolean crashed;

    ConsumerApp(String name, JsonNode request) {
        this.name = name;
        commit = request.path("commit").asText();
        manual = request.path("manual").asBoolean();
        workMs = request.path("workMs").asLong();
        forwardTo = request.path("forwardTo").textValue();
        transactional = request.has("transactionalId");
        Properties config = Driver.properties(request.get("config"));
        inGroup = request.has("topics");
        consumer = new KafkaConsumer<>(config, new StringDeserializer(), new StringDeserializer());
        forwarder = forwardTo == null ? null : newForwarder(config, request.path("transactionalId").textValue());
        if (inGroup) consumer.subscribe(Driver.strings(request.get("topics")), this);
        else consumer.assign(Driver.strings(request.get("assign")).stream().map(Driver::partition).toList());
        thread.start();
    }

    private KafkaProducer<String, String> newForwarder(Properties consumerConfig, String transactionalId) {
        var config = new Properties();
        config.put("bootstrap.servers", consumerConfig.get("bootstrap.servers"));
        config.put("client.id", name);
        if (transactionalId != null) config.put("transactional.id", transactionalId);
        return new KafkaProducer<>(config, new StringSerializer(), new StringSerializer());
    }

    @Override
    public void handle(String op, JsonNode request) throws Exception {
        String partition = request.path("topicPartition").textValue();
        long offset = request.path("offset").asLong();
        switch (op) {
            case "hang" -> hung = true;
            case "resume" -> hung = false;
            case "poll" -> inLoop(this::pollByHand);
            case "seek" -> inLoop(() -> consumer.seek(Driver.partition(partition), offset));
            case "commit" -> inLoop(() -> {
                if (partition == null) consumer.commitSync();
                else consumer.commitSync(Map.of(Driver.partition(partition), new OffsetAndMetadata(offset)));
            });
            case "stop", "crash" -> {
                crashed = op.equals("crash");
                stopping = true;
                if (crashed) consumer.wakeup();
                thread.join();
            }
            default -> throw new IllegalArgumentException("a consumer cannot " + op);
        }
    }

    private void inLoop(Runnable step) throws Exception {
        var task = new FutureTask<>(() -> {
            step.run();
            reportState(consumer.assignment(), true);
            return null;
        });
        mailbox.add(task);
        task.get();
    }

    private void run() {
        try {
            if (transactional) forwarder.initTransactions();
            while (!stopping) {
                for (FutureTask<?> task; (task = mailbox.poll()) != null; ) task.run();
                if (manual) consumer.pause(consumer.assignment());
                if (hung) LockSupport.parkNanos(POLL.toNanos());
                else pollOnce();
            }
        } catch (RuntimeException fatal) {
            reportError(fatal);
            crashed = true;
        }
        // The recorder has cut a crashed client's connections, so its close reaches no broker.
        if (forwarder != null) forwarder.close(crashed ? Duration.ZERO : Duration.ofSeconds(30));
        if (!crashed) consumer.close();
        else consumer.close(CloseOptions.timeout(Duration.ZERO).withGroupMembershipOperation(CloseOptions.GroupMembershipOperation.REMAIN_IN_GROUP));
    }

    private void pollByHand() {
        long deadline = System.nanoTime() + MANUAL_POLL.toNanos();
        do consumer.resume(consumer.assignment());
        while (!pollOnce() && System.nanoTime() < deadline);
    }

    private boolean pollOnce() {
        ConsumerRecords<String, String> records = consumer.poll(POLL);
        reportState(consumer.assignment(), true);
        if (records.isEmpty()) return false;
        if (transactional) forwarder.beginTransaction();
        if (commit.equals("before")) commitPositions();
        for (ConsumerRecord<String, String> record : records) {
            work();
            if (crashed) return true;
            if (forwarder != null) forwarder.send(new ProducerRecord<>(forwardTo, record.key(), record.value()));
            Driver.send(Driver.event("processed", name).put("topicPartition", record.topic() + "-" + record.partition())
                .put("offset", record.offset()).put("value", record.value()));
        }
        if (transactional) {
            forwarder.sendOffsetsToTransaction(records.nextOffsets(), consumer.groupMetadata());
            forwarder.commitTransaction();
        } else if (commit.equals("after")) {
            if (forwarder != null) forwarder.flush();
            commitPositions();
        }
        return true;
    }

    private void work() {
        long done = System.currentTimeMillis() + workMs;
        while (!crashed && (System.currentTimeMillis() < done || hung && !stopping)) LockSupport.parkNanos(10_000_000);
    }

    private void commitPositions() {
        try {
            consumer.commitSync();
        } catch (CommitFailedException | RebalanceInProgressException refused) {
            reportError(refused);
        }
    }

    private void reportError(RuntimeException failure) {
        if (!crashed) Driver.send(Driver.event("error", name).put("error", Driver.cause(failure).getClass().getSimpleName()));
    }

    private void reportState(Set<TopicPartition> assigned, boolean withPositions) {
        ObjectNode state = Driver.event("state", name);
        if (inGroup) state.put("generation", consumer.groupMetadata().generationId());
        ObjectNode positions = state.putObject("positions");
        for (TopicPartition partition : assigned) {
            positions.put(partition.toString(), withPositions ? position(partition) : -1);
        }
        if (!crashed && !state.equals(lastState)) Driver.send(state);
        lastState = state;
    }

    private long position(TopicPartition partition) {
        try {
            return consumer.position(partition, Duration.ZERO);
        } catch (TimeoutException unknownYet) {
            return -1;
        }
    }

    @Override
    public void onPartitionsAssigned(Collection<TopicPartition> partitions) {
        if (manual) consumer.pause(partitions);
        reportState(consumer.assignment(), false);
    }

    @Override
    public void onPartitionsRevoked(Collection<TopicPartition> partitions) {
        Set<TopicPartition> kept = new HashSet<>(consumer.assignment());
        kept.removeAll(partitions);
        reportState(kept, false);
    }
}
