# frozen_string_literal: true

# An RDMA write between two queue pairs of one process: the shortest way to see that a device works.

require "clverbs"

RDMA.open do |context|
  pd = context.alloc_pd
  cq = context.create_cq(64)
  a, b = Array.new(2) { pd.create_qp(:rc, cq:) }
  a.connect(b.endpoint)
  b.connect(a.endpoint)

  source = pd.reg_mr(4096)
  target = pd.reg_mr(4096, access: %i[local_write remote_write remote_read remote_atomic])
  source.write("hello")
  a.post_write(source.slice(0, 5), target.remote)
  cq.wait(timeout: 5)
  abort "loopback: wrong result" unless target.read(5) == "hello"

  puts "RDMA write from queue pair #{a.qp_num} to #{b.qp_num}: correct"
end
