# frozen_string_literal: true

# What test/fixtures/recording-v2-sampled is a recording of.
x = OpenCL::NDArray.ones(100_000)
busy = Thread.new { loop { nil } }
busy.name = "busy"
Clverbs.region("nap") { sleep 0.01 }
busy.kill.join
File.write("total.txt", Clverbs.region("lazy") { x.exp }.sum.to_s)
raise "as planned"
