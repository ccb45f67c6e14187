package graphon.cluster;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Passes connections from a port of one loopback address to the same port of 127.0.0.1, until it is cut. */
final class Cable implements AutoCloseable {
    private final ServerSocket entrance;
    private final List<Socket> open = new CopyOnWriteArrayList<>();

    private interface Work {
        void run() throws IOException;
    }

    Cable(String address, int port) throws IOException {
        entrance = new ServerSocket(port, 50, InetAddress.getByName(address));
        inBackground(() -> {
            while (!entrance.isClosed()) {
                Socket near = entrance.accept();
                open.add(near);
                inBackground(() -> connect(near, port));
            }
        });
    }

    private void connect(Socket accepted, int port) throws IOException {
        try (Socket near = accepted;
                Socket far = new Socket(InetAddress.getLoopbackAddress(), port)) {
            near.setTcpNoDelay(true);
            far.setTcpNoDelay(true);
            inBackground(() -> {
                try (near) {
                    far.getInputStream().transferTo(near.getOutputStream());
                }
            });
            near.getInputStream().transferTo(far.getOutputStream());
        }
    }

    private static void inBackground(Work work) {
        Thread thread = new Thread(() -> {
            try {
                work.run();
            } catch (IOException closed) {
                // An end has gone, or the cable is cut.
            }
        });
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() throws IOException {
        entrance.close();
        for (Socket socket : open) {
            socket.close();
        }
    }
}
