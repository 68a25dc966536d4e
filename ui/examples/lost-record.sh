kafka-topics.sh --create --topic ledger --replica-assignment 1:2:3
producer start till --topic ledger --config acks=1
producer send till --key safe --value 'payment 1'
wait partition ledger-0 high-watermark is 1
network cut broker-1 broker-2 && network cut broker-1 broker-3
producer send till --key doomed --value 'payment 2'
producer flush till
broker crash 1
