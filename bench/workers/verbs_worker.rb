# frozen_string_literal: true

require "clverbs"
require_relative "serving"

module Bench
  # The rdma suite in clverbs. See harness/worker.rb for the protocol.
  class VerbsWorker
    include Serving

    BYTES = 64
    BATCH = 64

    def initialize(device_name, port, gid_index)
      @device_name = device_name
      context = RDMA.open(device_name)
      pd = context.alloc_pd
      @cq = context.create_cq(BATCH)
      @qp, @peer = Array.new(2) { pd.create_qp(:rc, cq: @cq, port: Integer(port), gid_index: Integer(gid_index)) }
      @qp.connect(@peer.endpoint)
      @peer.connect(@qp.endpoint)
      @source = pd.reg_mr(BYTES * BATCH)
      @target = pd.reg_mr(BYTES * BATCH, access: %i[local_write remote_write])
    end

    def serve = answer_requests(Clverbs::VERSION, @device_name)

    def post_and_poll(count) = time_posts(count, requests(1))
    def post_batch(count) = time_posts(count, requests(BATCH))

    def write_and_wait(count)
      local, remote = slot(0)
      checked_seconds(1) do
        count.times do
          @qp.post_write(local, remote)
          @cq.wait
        end
      end
    end

    private

    def slot(index) = [@source, @target.remote].map { |memory| memory.slice(index * BYTES, BYTES) }
    def requests(writes) = Array.new(writes) { |i| RDMA::WorkRequest.write(*slot(i), signaled: i == writes - 1) }

    def time_posts(count, requests)
      batch = @qp.prepare(requests)
      checked_seconds(requests.size) do
        while (count -= 1) >= 0
          batch.post
          @cq.drain
        end
      end
    end

    def checked_seconds(writes, &)
      expected = Random.bytes(writes * BYTES)
      @source.write(expected)
      taken = seconds(&)
      abort "clverbs: the wrong bytes arrived" if @target.read(expected.bytesize) != expected
      taken
    end
  end
end

Bench::VerbsWorker.new(*ARGV).serve
