# frozen_string_literal: true

# Either end of libibverbs's ibv_rc_pingpong, in bare verbs: the server returns each message that the client sends.
#
#   ruby rc_pingpong.rb       serves `ibv_rc_pingpong -g GID_INDEX HOST`
#   ruby rc_pingpong.rb HOST  is a client of `ibv_rc_pingpong -g GID_INDEX`

require "clverbs"
require "ipaddr"
require "socket"

# The stock tool's defaults. The two ends never compare them.
PORT = 18_515
MESSAGES = 1000
BYTES = 4096
MTU = 1024

# Endpoints are swapped over TCP, as LID:QPN:PSN:GID in hexadecimal.
def write_endpoint(socket, endpoint)
  numbers = [*endpoint.values_at(:lid, :qp_num, :psn), IPAddr.new(endpoint[:gid]).to_i]
  socket.write(numbers.zip([4, 6, 6, 32]).map { |number, digits| number.to_s(16).rjust(digits, "0") }.join(":") << "\0")
end

def read_endpoint(socket)
  lid, qp_num, psn, gid = socket.read(52).split(":").map(&:hex)
  { lid:, qp_num:, psn:, gid: IPAddr.new(gid, Socket::AF_INET6).to_s, mtu: MTU }
end

def run_client(host, pair, queue, region)
  TCPSocket.open(host, PORT) do |socket|
    write_endpoint(socket, pair.endpoint)
    pair.connect(read_endpoint(socket))
    socket.write("done\0")
  end

  ping, pong = [0, BYTES].map { |offset| region.slice(offset, BYTES) }
  MESSAGES.times do
    ping.write(Random.bytes(BYTES))
    pair.post_recv(pong)
    pair.post_send(ping)
    queue.take(2, timeout: 10)
    abort "rc_pingpong: wrong result" unless pong.read == ping.read
  end
  puts "#{MESSAGES} messages returned by #{host}: correct"
end

def run_server(pair, queue, region)
  message = region.slice(0, BYTES)
  pair.post_recv(message)

  socket = TCPServer.open(PORT, &:accept)
  pair.connect(read_endpoint(socket))
  write_endpoint(socket, pair.endpoint)
  socket.read

  # Each turn waits for a message and, after the first, for the end of the previous reply.
  MESSAGES.times do |turn|
    queue.take(turn.zero? ? 1 : 2, timeout: 10)
    pair.post_recv(message)
    pair.post_send(message)
  end
  queue.wait(timeout: 10)
  puts "returned #{MESSAGES} messages, the last ending in #{message.read(8, offset: BYTES - 8).dump}"
end

RDMA.open do |context|
  pd = context.alloc_pd
  cq = context.create_cq(4)
  qp = pd.create_qp(:rc, cq:)
  region = pd.reg_mr(2 * BYTES)
  ARGV.empty? ? run_server(qp, cq, region) : run_client(ARGV.first, qp, cq, region)
end
