import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.*;
import org.apache.kafka.common.compress.Compression;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.apache.kafka.common.record.internal.*;

/** Prints the size of real batches, chosen to cross each point where a variable-length number grows by a byte. */
public class Batches {
    public static void main(String[] args) throws Exception {
        for (int value : new int[] {-1, 0, 1, 57, 58, 63, 64, 100, 8184, 8185, 8191, 8192, 1_048_576}) print(1, -1, value, 0, 0);
        for (int key : new int[] {0, 7, 63, 64}) print(1, key, 10, 0, 0);
        for (int count : new int[] {2, 64, 65, 211, 8193}) print(count, 6, 10, 0, 0);
        for (int gap : new int[] {1, 63, 64, -64, -65, 86_400_000}) print(3, 6, 10, gap, 0);
        for (int headers : new int[] {1, 2, 64}) print(2, 6, 10, 0, headers);
        var marker = MemoryRecords.withEndTransactionMarker(1, (short) 0, new EndTransactionMarker(ControlRecordType.COMMIT, 0));
        System.out.println("{\"marker\":true,\"size\":" + marker.sizeInBytes() + "}");
    }

    /** A length of -1 is null. Records are gap milliseconds apart, and each header is trace=abc. */
    static void print(int count, int keyLength, int valueLength, int gap, int headerCount) throws Exception {
        var key = keyLength < 0 ? null : new byte[keyLength];
        var value = valueLength < 0 ? null : new byte[valueLength];
        var headers = new Header[headerCount];
        Arrays.fill(headers, new RecordHeader("trace", new byte[3]));
        var records = new SimpleRecord[count];
        Arrays.setAll(records, i -> new SimpleRecord(1_798_761_600_000L + (long) i * gap, key, value, headers));
        System.out.println(new ObjectMapper().writeValueAsString(new TreeMap<>(Map.of(
            "count", count, "key", keyLength, "value", valueLength, "gap", gap, "headers", headerCount,
            "size", MemoryRecords.withRecords(Compression.NONE, records).sizeInBytes(),
            "upperBound", AbstractRecords.estimateSizeInBytesUpperBound(RecordBatch.CURRENT_MAGIC_VALUE, CompressionType.NONE, key, value, headers)))));
    }
}
