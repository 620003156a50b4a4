# frozen_string_literal: true

# A client of librdmacm's rping, whose server fetches each ping with an RDMA read and returns it with an RDMA write.
#
#   rping -s               on one host
#   ruby rping.rb ADDRESS  on another, with the address of the server's RDMA interface

require "clverbs"

PORT = 7174
PINGS = 10
BYTES = 64

# Tells the server where a region is. It answers once it has read or written there.
def offer(connection, region)
  connection.send([region.address, region.rkey, region.size].pack("Q>L>L>"))
  connection.recv(timeout: 10)
end

address = ARGV.first or abort "Usage: ruby rping.rb ADDRESS"

RDMA.connect(address, PORT) do |connection|
  ping = connection.reg_mr(BYTES, access: %i[remote_read])
  pong = connection.reg_mr(BYTES, access: %i[local_write remote_write])

  PINGS.times do |number|
    # The server takes it for a C string.
    ping.write(["ping #{number} from Ruby"].pack("Z#{BYTES}"))
    offer(connection, ping)
    offer(connection, pong)
    abort "rping: wrong result" unless pong.read == ping.read
  end
end

puts "#{PINGS} pings returned by #{address}: correct"
