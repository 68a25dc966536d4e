import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AlterConfigOp;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.GroupListing;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.ListTopicsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.RemoveMembersFromConsumerGroupOptions;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.admin.TransactionListing;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.common.GroupState;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.TopicPartitionInfo;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.record.internal.MemoryRecords;
import org.apache.kafka.common.utils.Utils;

/** Reads the cluster's state for show, expect and wait: by the admin client, and from the leader's log files. */
final class Inspector {
    private final Admin admin;
    private final String dataDir;

    Inspector(Properties config, String dataDir) {
        admin = Admin.create(config);
        this.dataDir = dataDir;
    }

    void close() {
        admin.close(Duration.ZERO);
    }

    void brokers(ObjectNode out) throws Exception {
        ArrayNode ids = out.putArray("brokers");
        admin.describeCluster().nodes().get().forEach(node -> ids.add(node.id()));
    }

    void topic(String name, ObjectNode out) throws Exception {
        out.put("partitions", describe(name).partitions().size());
    }

    void partition(TopicPartition partition, ObjectNode out) throws Exception {
        TopicPartitionInfo info = info(partition);
        out.put("leader", info.leader() == null ? -1 : info.leader().id());
        ArrayNode replicas = out.putArray("replicas");
        info.replicas().forEach(node -> replicas.add(node.id()));
        ArrayNode isr = out.putArray("isr");
        info.isr().forEach(node -> isr.add(node.id()));
    }

    long offset(TopicPartition partition, String field) throws Exception {
        OffsetSpec spec = field.equals("start") ? OffsetSpec.earliest() : OffsetSpec.latest();
        var isolation = field.equals("last-stable") ? IsolationLevel.READ_COMMITTED : IsolationLevel.READ_UNCOMMITTED;
        return admin.listOffsets(Map.of(partition, spec), new ListOffsetsOptions(isolation)).partitionResult(partition).get().offset();
    }

    /** No client can see past the high watermark or count segments, so this reads the files. */
    void log(TopicPartition partition, ObjectNode out) throws Exception {
        File dir = new File(dataDir, "broker-" + info(partition).leader().id() + "/" + partition);
        File[] segments = dir.listFiles((parent, name) -> name.endsWith(".log"));
        if (segments == null) throw new IOException("the leader has no log for " + partition + " yet");
        Arrays.sort(segments);
        ArrayNode records = out.put("segments", segments.length).putArray("records");
        for (File segment : segments) {
            out.put("end", Long.parseLong(segment.getName().replace(".log", "")));
            for (var batch : MemoryRecords.readableRecords(ByteBuffer.wrap(Files.readAllBytes(segment.toPath()))).batches()) {
                out.put("end", batch.nextOffset());
                if (batch.isControlBatch()) continue;
                batch.forEach(record -> records.addObject().put("offset", record.offset())
                    .put("value", record.hasValue() ? Utils.utf8(record.value()) : null));
            }
        }
    }

    void group(String id, ObjectNode out) throws Exception {
        var group = admin.describeConsumerGroups(List.of(id)).all().get().get(id);
        out.put("state", group.groupState().toString()).put("coordinator", group.coordinator().id());
        out.put("members", group.members().size());
        out.put("idle", group.members().stream().filter(member -> member.assignment().topicPartitions().isEmpty()).count());
        ObjectNode committed = out.putObject("committed");
        admin.listConsumerGroupOffsets(id).partitionsToOffsetAndMetadata().get().forEach((partition, commit) -> {
            if (commit != null) committed.put(partition.toString(), commit.offset());
        });
    }

    /** Removes what a scenario left behind. It fails, to be tried again, until nothing is left. */
    void tidy(int brokers) throws Exception {
        for (TransactionListing transaction : admin.listTransactions().all().get()) {
            if (transaction.state() == TransactionState.ONGOING) admin.fenceProducers(List.of(transaction.transactionalId())).all().get();
        }
        for (GroupListing group : admin.listGroups().all().get()) {
            if (group.groupState().orElseThrow() != GroupState.EMPTY) {
                admin.removeMembersFromConsumerGroup(group.groupId(), new RemoveMembersFromConsumerGroupOptions()).all().get();
            }
            admin.deleteConsumerGroups(List.of(group.groupId())).all().get();
        }
        Set<String> topics = admin.listTopics().names().get();
        if (!topics.isEmpty()) {
            for (String topic : topics) clearOverrides(topic);
            admin.deleteTopics(topics).all().get();
            throw new IllegalStateException("still deleting " + topics);
        }
        for (String internal : admin.listTopics(new ListTopicsOptions().listInternal(true)).names().get()) {
            if (describe(internal).partitions().stream().anyMatch(info -> info.isr().size() < info.replicas().size())) {
                throw new IllegalStateException(internal + " is under-replicated");
            }
        }
        if (admin.describeCluster().nodes().get().size() != brokers) throw new IllegalStateException("a broker is missing");
    }

    /** Otherwise a restarted broker can give a deleted topic's settings to the next topic of that name. */
    private void clearOverrides(String topic) throws Exception {
        var resource = new ConfigResource(ConfigResource.Type.TOPIC, topic);
        List<AlterConfigOp> deletions = admin.describeConfigs(List.of(resource)).all().get().get(resource).entries().stream()
            .filter(entry -> entry.source() == ConfigEntry.ConfigSource.DYNAMIC_TOPIC_CONFIG)
            .map(entry -> new AlterConfigOp(entry, AlterConfigOp.OpType.DELETE)).toList();
        admin.incrementalAlterConfigs(Map.of(resource, deletions)).all().get();
    }

    private TopicDescription describe(String topic) throws Exception {
        return admin.describeTopics(List.of(topic)).allTopicNames().get().get(topic);
    }

    private TopicPartitionInfo info(TopicPartition partition) throws Exception {
        return describe(partition.topic()).partitions().get(partition.partition());
    }
}
