import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.lang.reflect.InvocationTargetException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import javax.management.JMException;
import javax.management.ObjectName;
import org.apache.kafka.common.utils.internals.Exit;

/** One run of a Kafka tool's main method, with streams, exit status and shutdown hooks of its own. */
final class ToolRun {
    private static final InheritableThreadLocal<ToolRun> CURRENT = new InheritableThreadLocal<>();
    /** A console consumer has caught up once this many fetches in a row have printed nothing. */
    private static final int QUIET_FETCHES = 4;

    private final JsonNode request;
    private final InputStream stdin;
    private final ByteArrayOutputStream stdout = new ByteArrayOutputStream();
    private final ByteArrayOutputStream stderr = new ByteArrayOutputStream();
    private final List<Runnable> shutdownHooks = new CopyOnWriteArrayList<>();
    private volatile Integer status;
    private volatile Thread exited;

    ToolRun(JsonNode request) {
        this.request = request;
        stdin = new ByteArrayInputStream(request.path("stdin").asText().getBytes(StandardCharsets.UTF_8));
    }

    static void captureStreamsAndExits() {
        System.setOut(routed(run -> run.stdout));
        System.setErr(routed(run -> run.stderr));
        System.setIn(new InputStream() {
            @Override
            public int read() throws java.io.IOException {
                return CURRENT.get().stdin.read();
            }
        });
        Exit.setShutdownHookAdder((name, hook) -> CURRENT.get().shutdownHooks.add(hook));
        Exit.setExitProcedure((status, message) -> {
            CURRENT.get().end(status);
            CURRENT.get().exited = Thread.currentThread();
            throw new ThreadDeath();
        });
    }

    /** Output belongs to the run that started the thread. In a real process a call to exit never returns. */
    private static PrintStream routed(Function<ToolRun, ByteArrayOutputStream> stream) {
        return new PrintStream(new OutputStream() {
            @Override
            public void write(int b) {
                ToolRun run = CURRENT.get();
                if (run != null && Thread.currentThread() != run.exited) stream.apply(run).write(b);
            }
        }, true, StandardCharsets.UTF_8) {
            @Override
            public void close() {
                // Shared by all runs.
            }
        };
    }

    void run(ObjectNode reply) throws InterruptedException, JMException {
        CURRENT.set(this);
        Thread main = new Thread(this::callMain, "main");
        main.start();
        if (request.path("untilCaughtUp").asBoolean()) awaitCatchingUp(main);
        else main.join();
        shutdownHooks.forEach(Runnable::run);
        main.join();
        end(0);
        reply.put("stdout", stdout.toString(StandardCharsets.UTF_8)).put("stderr", stderr.toString(StandardCharsets.UTF_8));
        reply.put("status", status);
    }

    private void callMain() {
        String[] args = Driver.strings(request.path("args")).toArray(String[]::new);
        try {
            Class.forName(request.get("name").asText()).getMethod("main", String[].class).invoke(null, (Object) args);
        } catch (ReflectiveOperationException failure) {
            System.err.print("Exception in thread \"main\" ");
            (failure instanceof InvocationTargetException ? failure.getCause() : failure).printStackTrace();
            end(1);
        }
    }

    private synchronized void end(int exitStatus) {
        if (status == null) status = exitStatus;
    }

    private void awaitCatchingUp(Thread main) throws InterruptedException, JMException {
        int printed = 0;
        double fetchesAtLastPrint = 0;
        while (main.isAlive()) {
            main.join(100);
            double fetches = fetchCount();
            if (stdout.size() != printed) {
                printed = stdout.size();
                fetchesAtLastPrint = fetches;
            } else if (fetches - fetchesAtLastPrint >= QUIET_FETCHES) {
                return;
            }
        }
    }

    private static double fetchCount() throws JMException {
        var metrics = new ObjectName("kafka.consumer:type=consumer-fetch-manager-metrics,client-id=console-consumer");
        try {
            return (Double) ManagementFactory.getPlatformMBeanServer().getAttribute(metrics, "fetch-total");
        } catch (JMException notStartedYet) {
            return 0;
        }
    }
}
