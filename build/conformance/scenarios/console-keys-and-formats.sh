# Keys, headers and null markers going in; every formatter field coming out.
cluster --brokers 1
kafka-topics.sh --create --topic t
echo plain | kafka-console-producer.sh --topic t
printf 'k1\tv1\n' | kafka-console-producer.sh --topic t --reader-property parse.key=true
printf 'k2:a:b\n:empty key\nk3:\nk4:NULL\nNULL:v5\n' | kafka-console-producer.sh --topic t --reader-property parse.key=true --reader-property key.separator=: --reader-property null.marker=NULL
printf 'h1:x,h2:y\tk6\tпривет\n' | kafka-console-producer.sh --topic t --reader-property parse.key=true --reader-property parse.headers=true
printf 'a=1;b=2|v7\n' | kafka-console-producer.sh --topic t --reader-property parse.headers=true --reader-property 'headers.delimiter=|' --reader-property 'headers.separator=;' --reader-property headers.key.separator==
printf '\nlast' | kafka-console-producer.sh --topic t --sync
kafka-console-consumer.sh --topic t --partition 0 --from-beginning --max-messages 11
kafka-console-consumer.sh --topic t --partition 0 --from-beginning --max-messages 11 --formatter-property print.key=true
kafka-console-consumer.sh --topic t --partition 0 --from-beginning --max-messages 11 --formatter-property print.timestamp=true --formatter-property print.partition=true --formatter-property print.offset=true --formatter-property print.headers=true --formatter-property print.key=true
kafka-console-consumer.sh --topic t --partition 0 --offset 5 --max-messages 3 --formatter-property print.key=true --formatter-property print.headers=true --formatter-property 'key.separator= | ' --formatter-property null.literal=NIL --formatter-property 'headers.separator=;'
kafka-console-consumer.sh --topic t --partition 0 --offset 1 --max-messages 2 --formatter-property print.key=true --formatter-property print.value=false
kafka-console-consumer.sh --topic t --partition 0 --offset 0 --max-messages 2 --formatter-property print.epoch=true --formatter-property print.offset=true
kafka-console-consumer.sh --topic t --partition 0 --offset 0 --max-messages 2 --formatter-property 'line.separator=;'
