# frozen_string_literal: true

module Bench
  # The transfers suite. A worker gives `new_transfers(bytes)`, an object with `upload(host)`, `download(host)`,
  # `finish`, `pinned_memory`, `fill(pinned, string)` and `contents(pinned)`.
  module TransferCases
    STAMP_STRIDE = 1 << 16

    def upload(bytes) = string_round_trip(bytes).first
    def download(bytes) = string_round_trip(bytes).last
    def pinned_upload(bytes) = pinned_round_trip(bytes).first
    def pinned_download(bytes) = pinned_round_trip(bytes).last

    private

    def string_round_trip(bytes)
      source = fresh_data(bytes)
      target = kept(:target, bytes) { "\0".b * bytes }
      round_trip(bytes, source, target).tap { check_round_trip(source, target) }
    end

    def pinned_round_trip(bytes)
      source, target = kept(:pinned, bytes) { Array.new(2) { transfers(bytes).pinned_memory } }
      data = fresh_data(bytes)
      transfers(bytes).fill(source, data)
      round_trip(bytes, source, target).tap { check_round_trip(data, transfers(bytes).contents(target)) }
    end

    def round_trip(bytes, source, target)
      link = transfers(bytes)
      up = seconds do
        link.upload(source)
        link.finish # A blocking write may return once it has copied the source, before the device has the data.
      end
      [up, seconds { link.download(target) }]
    end

    def check_round_trip(sent, received)
      abort "#{self.class}: the bytes read differ from those written" if sent != received
    end

    # Changed throughout for every trip, so that what an earlier one left behind cannot pass the check.
    def fresh_data(bytes)
      data = kept(:data, bytes) { Random.bytes(bytes) }
      0.step(bytes - 1, STAMP_STRIDE) { |index| data.setbyte(index, data.getbyte(index) + 1) }
      data
    end

    def transfers(bytes) = kept(:transfers, bytes) { new_transfers(bytes) }
  end
end
