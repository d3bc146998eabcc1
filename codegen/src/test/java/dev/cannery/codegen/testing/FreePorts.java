package dev.cannery.codegen.testing;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.ArrayList;
import java.util.List;

/** Ports on loopback at which nothing listens. */
public final class FreePorts {
    private FreePorts() {}

    public static int one() throws IOException {
        return several(1)[0];
    }

    /** No two are the same, since all are held until the last is found. */
    public static int[] several(int count) throws IOException {
        List<ServerSocket> sockets = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            sockets.add(new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1")));
        }
        for (ServerSocket socket : sockets) {
            socket.close();
        }
        return sockets.stream().mapToInt(ServerSocket::getLocalPort).toArray();
    }
}
