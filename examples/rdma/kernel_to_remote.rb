# frozen_string_literal: true

# A kernel's result goes from the device to pinned memory, and from that same memory to another host.
#
#   ruby kernel_to_remote.rb          receives and checks it, with no need for OpenCL
#   ruby kernel_to_remote.rb ADDRESS  computes it, and writes it to the receiver's RDMA interface

require "clverbs"
require "json"

PORT = 7471
COUNT = 65_536
BYTES = COUNT * 4

def pinned_squares
  program = OpenCL.build(<<~CL)
    kernel void square(global uint *squares) {
      uint i = get_global_id(0);
      squares[i] = i * i;
    }
  CL
  squares = OpenCL.buffer(count: COUNT, type: :uint)
  program.square(OpenCL.queue, COUNT, squares)
  OpenCL.pinned_memory(BYTES).tap { |pinned| squares.read(into: pinned) }
end

def deliver(pinned, address)
  RDMA.connect(address, PORT) do |connection|
    inbox = RDMA::Remote.from(JSON.parse(connection.recv))
    connection.write(connection.reg_mr(pinned), inbox)
    # A write goes unnoticed by its target, so a message follows it.
    connection.send("written")
  end
  puts "wrote #{COUNT} squares from #{OpenCL.device.name} to #{address}"
end

def receive
  connection = RDMA.listen(PORT).accept
  inbox = connection.reg_mr(BYTES, access: %i[local_write remote_write])
  connection.send(inbox.remote.to_json)
  connection.recv
  abort "kernel_to_remote: wrong result" unless inbox.read.unpack("L*") == Array.new(COUNT) { |i| i * i }

  puts "received #{COUNT} squares: correct"
end

ARGV.empty? ? receive : deliver(pinned_squares, ARGV.first)
