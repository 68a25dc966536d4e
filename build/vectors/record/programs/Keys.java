import com.fasterxml.jackson.databind.ObjectMapper;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import org.apache.kafka.clients.producer.internals.BuiltInPartitioner;
import org.apache.kafka.common.utils.Utils;

/** Prints where the Java producer puts each key of keys.txt, and which partition coordinates a group of that name. */
public class Keys {
    public static void main(String[] args) throws Exception {
        var json = new ObjectMapper();
        var counts = List.of(3, 4, 12, 50, 997);
        for (var key : Files.readAllLines(Path.of("keys.txt"))) {
            var bytes = key.getBytes(StandardCharsets.UTF_8);
            var placed = new TreeMap<Integer, Integer>();
            var coordinated = new TreeMap<Integer, Integer>();
            for (int count : counts) {
                placed.put(count, BuiltInPartitioner.partitionForKey(bytes, count));
                // The coordinator's own method needs a running broker; this is the expression that it evaluates.
                coordinated.put(count, Utils.abs(key.hashCode()) % count);
            }
            System.out.println(json.writeValueAsString(new TreeMap<>(Map.of("by", "java", "key", key, "partitions", placed))));
            System.out.println(json.writeValueAsString(new TreeMap<>(Map.of("by", "coordinator", "key", key, "partitions", coordinated))));
        }
    }
}
