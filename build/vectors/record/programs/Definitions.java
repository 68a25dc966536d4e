import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.*;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.server.config.ServerTopicConfigSynonyms;

/** Prints every setting that Kafka defines, with its type, default, valid values and broker synonyms. */
public class Definitions {
    public static void main(String[] args) throws Exception {
        print("broker", kafka.server.KafkaConfig.configDef());
        print("topic", org.apache.kafka.storage.internals.log.LogConfig.configDefCopy());
        print("producer", org.apache.kafka.clients.producer.ProducerConfig.configDef());
        print("consumer", org.apache.kafka.clients.consumer.ConsumerConfig.configDef());
    }

    static void print(String scope, ConfigDef definitions) throws Exception {
        var json = new ObjectMapper();
        for (var key : new TreeMap<>(definitions.configKeys()).values()) {
            var row = new LinkedHashMap<String, Object>();
            row.put("client", "java");
            row.put("scope", scope);
            row.put("name", key.name);
            row.put("type", key.type.name());
            row.put("default", key.hasDefault() ? text(key.defaultValue) : "");
            if (key.validator != null) row.put("valid", key.validator.toString());
            var synonyms = ServerTopicConfigSynonyms.ALL_TOPIC_CONFIG_SYNONYMS.get(key.name);
            if (scope.equals("topic") && synonyms != null) row.put("synonyms", synonyms.stream().map(s -> s.name()).toList());
            if (key.internalConfig) row.put("internal", true);
            System.out.println(json.writeValueAsString(row));
        }
    }

    static String text(Object value) {
        if (value instanceof List<?> list) return String.join(",", list.stream().map(Definitions::text).toList());
        if (value instanceof Class<?> type) return type.getName();
        return value == null ? "" : value.toString();
    }
}
