# frozen_string_literal: true

module RDMA
  # The benchmarks' measuring loops, which run in the extension: see ext/rdma/src/traffic.
  #
  # `Traffic.start(plan, configs)` posts the first receives. `advance` runs for a stretch without the GVL, and gives
  # whether the run has ended and the completion that failed, if any. `counts` gives the messages that have completed,
  # outbound and inbound. `report` gives the messages counted, their seconds, the peak rate and the intervals.
  class Traffic
    include Resource
  end
  private_constant :Traffic
end
