package fact

// What producers and the transaction coordinator report.
const (
	Acknowledged      Kind = "acknowledged"
	Retrying          Kind = "retrying"
	SendFailed        Kind = "send-failed"
	ProducerClosed    Kind = "producer-closed"
	ProducerCrashed   Kind = "producer-crashed"
	ProducerDied      Kind = "producer-died"
	TransactionSpoilt Kind = "transaction-spoilt"
	TransactionEnded  Kind = "transaction-ended"
)

// Their causes.
const (
	ByDeposedLeader Cause = "deposed-leader"

	WrongAddress             Cause = "wrong-address"
	UnsureWithIdempotence    Cause = "idempotent"
	UnsureWithoutIdempotence Cause = "not-idempotent"

	BadTopicName        Cause = "bad-topic-name"
	BufferFull          Cause = "buffer-full"
	DeliveryTimedOut    Cause = "delivery-timeout"
	InDoomedTransaction Cause = "doomed-transaction"
	NoBrokerAnswers     Cause = "no-broker"
	NoSuchPartition     Cause = "no-partition"
	NoSuchTopic         Cause = "no-topic"
	OutOfRetries        Cause = "out-of-retries"
	Refused             Cause = "refused"
	TooLargeToSend      Cause = "too-large"

	WithUnsentRecords   Cause = "unsent"
	WithOpenTransaction Cause = "open-transaction"
	Fenced              Cause = "fenced"

	TransactionCommitted Cause = "commit"
	TransactionAborted   Cause = "abort"
	TransactionTimedOut  Cause = "timeout"
	TransactionReplaced  Cause = "replaced"
)
