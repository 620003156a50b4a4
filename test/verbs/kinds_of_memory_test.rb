# frozen_string_literal: true

require "verbs/verbs_case"
require "support/fake_cuda"

# Regions that are not plain pages of the host's. The GPU is a stand-in, whose memory Soft-RoCE can reach.
class VerbsKindsOfMemoryTest < VerbsCase
  include FakeCuda

  HUGE_PAGES = "/proc/sys/vm/nr_hugepages"

  def test_relaxed_ordering_changes_no_result
    target = region(5, access: %i[remote_write relaxed_ordering])
    sender.post_write("hello", target.remote)
    sent

    assert_equal "hello", target.read
  end

  def test_huge_pages_are_taken_and_given_back
    skip "only the guest's pages are ours to reserve" unless ENV["RDMA_VM"]
    File.write(HUGE_PAGES, "2")
    target = region((2 << 20) + 5, access: :remote_write, huge_pages: true)
    sender.post_write("hello", target.slice(2 << 20, 5).remote)
    sent

    assert_equal ["hello", 0], [target.read(offset: 2 << 20), free_huge_pages]
    assert_error(RDMA::RegistrationError, "nr_hugepages") { region(1, huge_pages: true) }
    target.close

    assert_equal 2, free_huge_pages
  ensure
    File.write(HUGE_PAGES, "0") if ENV["RDMA_VM"]
  end

  def test_what_is_no_dmabuf_is_refused
    File.open(File::NULL) { |file| assert_error(RDMA::RegistrationError, "dma-buf") { pd.reg_dmabuf_mr(file, 64) } }
  end

  def test_a_gpus_memory_is_sent_and_verified_but_never_inline
    Dir.mktmpdir("clverbs") do |folder|
      install_fake_cuda(folder)
      outcome = run_ruby("-rclverbs", "-e", <<~RUBY, env: { "LD_LIBRARY_PATH" => folder })
        %i[write_bw read_lat].each { RDMA::Perftest.run(_1, loopback: true, cuda: 0, verify: true, size: 64, iters: 5, timeout: #{LONG}) }
        context = RDMA.open
        pd = context.alloc_pd
        qp = pd.create_qp(:rc, cq: context.create_cq(4))
        qp.connect(qp.endpoint)
        qp.post_send(pd.reg_mr(8, cuda: 0), inline: true) rescue puts $!.message
      RUBY

      assert_equal "only the host's memory can be sent inline\n", outcome.stdout, outcome.stderr
    end
  end

  private

  def free_huge_pages = File.read("/proc/meminfo")[/^HugePages_Free:\s*(\d+)/, 1].to_i
end
