import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.*;
import java.util.stream.*;
import org.apache.kafka.clients.consumer.*;
import org.apache.kafka.clients.consumer.ConsumerPartitionAssignor.Assignment;
import org.apache.kafka.clients.consumer.ConsumerPartitionAssignor.GroupSubscription;
import org.apache.kafka.clients.consumer.ConsumerPartitionAssignor.Subscription;
import org.apache.kafka.clients.consumer.internals.ConsumerProtocol;
import org.apache.kafka.common.*;
import org.apache.kafka.coordinator.group.api.assignor.*;
import org.apache.kafka.coordinator.group.assignor.UniformAssignor;
import org.apache.kafka.coordinator.group.modern.MemberSubscriptionAndAssignmentImpl;

/**
 * Takes each assignor through random joins, leaves and growing topics, and prints every question with its answer.
 *
 * Real member ids and topic ids are random, and some answers follow their hashes. So each question is asked again under
 * other ids, in the same alphabetical order, to learn whether the answer is fixed and, if not, how far it varies.
 */
public class Assignments {
    static final int HISTORIES = 16, STEPS = 8, DISGUISES = 60;

    record Member(String id, String instance, List<String> topics, List<TopicPartition> owned, int generation) {}

    /** Names as the assignor sees them. A suffix changes the hash of a name but not its place in the alphabet. */
    record Disguise(Random random, String suffix) {
        static Disguise of(int seed) { return new Disguise(new Random(seed * 7919L), "." + Long.toHexString(new Random(seed).nextLong())); }
        String member(Member member) { return member.id + "-" + new UUID(random.nextLong(), random.nextLong()); }
        String topic(String name) { return name + "." + Integer.toHexString(new Random((name + suffix).hashCode()).nextInt()); }
        TopicPartition hide(TopicPartition tp) { return new TopicPartition(topic(tp.topic()), tp.partition()); }
        TopicPartition show(TopicPartition tp) { return new TopicPartition(tp.topic().substring(0, 1), tp.partition()); }
    }

    static final Comparator<TopicPartition> IN_ORDER = Comparator.comparing(TopicPartition::topic).thenComparing(TopicPartition::partition);

    public static void main(String[] args) throws Exception {
        for (var strategy : List.of("range", "roundrobin", "sticky", "cooperative-sticky", "broker-uniform", "broker-range")) {
            for (int seed = 0; seed < HISTORIES; seed++) history(strategy, new Random(seed * 104729L + 1), seed);
        }
    }

    static void history(String strategy, Random random, int kind) throws Exception {
        var topics = new TreeMap<String, Integer>();
        for (var name : List.of("a", "b", "c").subList(0, kind < 4 ? 1 : 2 + kind % 2)) topics.put(name, kind == 0 ? 3 : 1 + random.nextInt(7));
        var members = new ArrayList<Member>();
        int joined = kind % 3 == 2 ? 7 : 0; // so that c10 comes to sort before c9
        boolean handingOver = false;
        for (int generation = 1; generation <= STEPS || handingOver; generation++) {
            int event = members.size() < 2 ? 0 : random.nextInt(10);
            if (handingOver) {
                // The second round of a cooperative rebalance has the same members.
            } else if (event < 6) {
                for (int count = kind % 4 == 3 ? 2 : 1; count > 0; count--) {
                    var follows = kind < 8 ? List.copyOf(topics.keySet()) : some(topics, random);
                    var instance = kind % 5 == 1 && random.nextBoolean() ? "i" + (99 - joined) : "";
                    members.add(new Member("c" + ++joined, instance, follows, List.of(), -1));
                }
            } else if (event < 8) {
                members.remove(random.nextInt(members.size()));
            } else if (event == 8 && kind >= 8) {
                var old = members.remove(0);
                members.add(new Member(old.id, old.instance, some(topics, random), old.owned, old.generation));
            } else {
                topics.merge("a", 2, Integer::sum);
            }
            var answer = ask(strategy, members, topics);
            int followed = members.stream().flatMap(m -> m.topics.stream()).distinct().mapToInt(topics::get).sum();
            handingOver = answer.stream().mapToInt(List::size).sum() < followed;
            for (int i = 0; i < members.size(); i++) {
                var old = members.get(i);
                members.set(i, new Member(old.id, old.instance, old.topics, answer.get(i), generation));
            }
        }
    }

    static List<String> some(Map<String, Integer> topics, Random random) {
        var chosen = topics.keySet().stream().filter(name -> random.nextInt(5) < 3).toList();
        return chosen.isEmpty() ? List.of("b") : chosen;
    }

    /** Prints one question with the first answer, and returns that answer. */
    static List<List<TopicPartition>> ask(String strategy, List<Member> members, Map<String, Integer> topics) throws Exception {
        var answers = IntStream.range(0, DISGUISES).mapToObj(Disguise::of).map(disguise -> strategy.startsWith("broker-")
            ? askBroker(strategy, members, topics, disguise) : askClient(strategy, members, topics, disguise)).toList();
        var row = new LinkedHashMap<String, Object>();
        row.put("strategy", strategy);
        row.put("topics", topics);
        row.put("members", members.stream().map(m -> new TreeMap<>(Map.of(
            "id", m.id, "instance", m.instance, "topics", String.join(" ", m.topics), "owned", text(m.owned), "generation", m.generation))).toList());
        row.put("answer", answers.get(0).stream().map(Assignments::text).toList());
        row.put("fixed", answers.stream().map(answer -> answer.stream().map(Set::copyOf).toList()).distinct().count() == 1);
        row.put("mostSpread", answers.stream().mapToInt(Assignments::spread).max().orElseThrow());
        row.put("leastKept", answers.stream().mapToLong(answer -> kept(members, answer)).min().orElseThrow());
        System.out.println(new ObjectMapper().writeValueAsString(row));
        return answers.get(0);
    }

    static String text(List<TopicPartition> partitions) {
        return partitions.stream().map(TopicPartition::toString).collect(Collectors.joining(" "));
    }

    static int spread(List<List<TopicPartition>> answer) {
        var loads = answer.stream().mapToInt(List::size).summaryStatistics();
        return loads.getMax() - loads.getMin();
    }

    static long kept(List<Member> members, List<List<TopicPartition>> answer) {
        return IntStream.range(0, members.size()).mapToLong(i -> answer.get(i).stream().filter(members.get(i).owned::contains).count()).sum();
    }

    static ConsumerPartitionAssignor clientAssignor(String strategy) {
        return switch (strategy) {
            case "range" -> new RangeAssignor();
            case "roundrobin" -> new RoundRobinAssignor();
            case "sticky" -> new StickyAssignor();
            default -> new CooperativeStickyAssignor();
        };
    }

    /** Asks as a group's leader does, with each subscription going through its wire format. */
    static List<List<TopicPartition>> askClient(String strategy, List<Member> members, Map<String, Integer> topics, Disguise disguise) {
        var node = new Node(1, "broker", 9092);
        var partitions = new ArrayList<PartitionInfo>();
        topics.forEach((name, count) -> IntStream.range(0, count).forEach(partition ->
            partitions.add(new PartitionInfo(disguise.topic(name), partition, node, new Node[] {node}, new Node[] {node}))));
        var ids = members.stream().map(disguise::member).toList();
        var subscriptions = new HashMap<String, Subscription>();
        for (int i = 0; i < members.size(); i++) {
            var member = members.get(i);
            var own = clientAssignor(strategy);
            var owned = member.owned.stream().map(disguise::hide).toList();
            var follows = member.topics.stream().map(disguise::topic).toList();
            if (member.generation >= 0) own.onAssignment(new Assignment(owned), groupMetadata(member.generation));
            var sent = new Subscription(follows, own.subscriptionUserData(Set.copyOf(follows)),
                strategy.equals("cooperative-sticky") ? owned : List.of(), member.generation, Optional.empty());
            var received = ConsumerProtocol.deserializeSubscription(
                ConsumerProtocol.serializeSubscription(sent));
            received.setGroupInstanceId(Optional.of(member.instance).filter(id -> !id.isEmpty()));
            subscriptions.put(ids.get(i), received);
        }
        var cluster = new Cluster("cluster", List.of(node), partitions, Set.of(), Set.of());
        var answer = clientAssignor(strategy).assign(cluster, new GroupSubscription(subscriptions)).groupAssignment();
        return ids.stream().map(id -> answer.get(id).partitions().stream().map(disguise::show).toList()).toList();
    }

    @SuppressWarnings("removal")
    static ConsumerGroupMetadata groupMetadata(int generation) {
        return new ConsumerGroupMetadata("group", generation, "member", Optional.empty());
    }

    /** Asks as the group coordinator does. */
    static List<List<TopicPartition>> askBroker(String strategy, List<Member> members, Map<String, Integer> topics, Disguise disguise) {
        var names = new HashMap<Uuid, String>();
        var topicIds = new HashMap<String, Uuid>();
        for (var name : topics.keySet()) {
            topicIds.put(name, new Uuid(disguise.random.nextLong(), disguise.random.nextLong()));
            names.put(topicIds.get(name), name);
        }
        var ids = members.stream().map(disguise::member).toList();
        var specs = new HashMap<String, MemberSubscriptionAndAssignmentImpl>();
        var holders = new HashMap<Uuid, Map<Integer, String>>();
        for (int i = 0; i < members.size(); i++) {
            var member = members.get(i);
            var owned = new HashMap<Uuid, Set<Integer>>();
            for (var tp : member.owned) {
                owned.computeIfAbsent(topicIds.get(tp.topic()), id -> new HashSet<>()).add(tp.partition());
                holders.computeIfAbsent(topicIds.get(tp.topic()), id -> new HashMap<>()).put(tp.partition(), ids.get(i));
            }
            specs.put(ids.get(i), new MemberSubscriptionAndAssignmentImpl(Optional.empty(),
                Optional.of(member.instance).filter(id -> !id.isEmpty()),
                member.topics.stream().map(topicIds::get).collect(Collectors.toSet()),
                new org.apache.kafka.coordinator.group.modern.Assignment(owned)));
        }
        var type = members.stream().map(Member::topics).distinct().count() == 1 ? SubscriptionType.HOMOGENEOUS : SubscriptionType.HETEROGENEOUS;
        var describer = new SubscribedTopicDescriber() {
            public int numPartitions(Uuid id) { return topics.get(names.get(id)); }
            public Set<String> racksForPartition(Uuid id, int partition) { return Set.of(); }
        };
        PartitionAssignor assignor = strategy.equals("broker-uniform")
            ? new UniformAssignor() : new org.apache.kafka.coordinator.group.assignor.RangeAssignor();
        var answer = assignor.assign(new org.apache.kafka.coordinator.group.modern.GroupSpecImpl(specs, type, holders), describer).members();
        return ids.stream().map(id -> answer.get(id).partitions().entrySet().stream()
            .flatMap(topic -> topic.getValue().stream().map(partition -> new TopicPartition(names.get(topic.getKey()), partition)))
            .sorted(IN_ORDER).toList()).toList();
    }
}
