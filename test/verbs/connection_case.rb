# frozen_string_literal: true

require "verbs/verbs_case"
require "ipaddr"
require "socket"

# The base of the tests of RDMA.listen and RDMA.connect. Both ends are on this machine's first active device.
class ConnectionCase < VerbsCase
  PIECE = 64 * 1024

  private

  def host = @host ||= ethernet_address || ipoib_address || missing("an IP address on the RDMA device")
  def ethernet_address = (rdma.port.ip_address if rdma.port.link_layer == :ethernet)

  def ipoib_address
    names = Dir["/sys/class/infiniband/#{rdma.device.name}/device/net/*"].map { |path| File.basename(path) }
    Socket.getifaddrs.find { |interface| names.include?(interface.name) && interface.addr&.ipv4? }&.addr&.ip_address
  end

  def listen(**options) = closing(RDMA.listen(host, 0, **options))
  def client = (@ends ||= connect).first
  def server = (@ends ||= connect).last

  # Makes a new client and server.
  def connect(listener = listen, **options)
    accepting = in_background { listener.accept(timeout: LONG) }
    @ends = [closing(RDMA.connect(host, listener.port, timeout: LONG, **options)), closing(finished(accepting))]
  end

  def assert_carries(message, from: client, to: server)
    sending = in_background { from.send(message, timeout: LONG) }

    assert_bytes message, to.recv(timeout: LONG)
    finished sending
  end
end
