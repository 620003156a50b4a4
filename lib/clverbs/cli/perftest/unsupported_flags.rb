# frozen_string_literal: true

module Clverbs
  module CLI
    module Perftest
      # The flags that some release of perftest has and we lack. Each is declared, because OptionParser would otherwise
      # take some for abbreviations of ours: -g for --gid-index, or -v for --verify.
      module UnsupportedFlags
        # By what the user is told. A comma joins the forms of one flag.
        FLAGS = {
          "clverbs has no raw Ethernet tests" => %w[
            -B,--source_mac -E,--dest_mac -J,--dest_ip -j -K,--dest_port -k,--source_port -Y,--ethertype
            -Z,--server -P,--client -v,--mac_fwd -G,--use_rss --remote_mac --local_mac --remote_ip --local_ip
            --remote_port --local_port --tcp --raw_ipv6 --promiscuous --sniffer --raw_mcast --flows --flows_burst
            --reply_every --vlan_en --vlan_pcp
          ],
          "clverbs has only --use_cuda, with or without --use_cuda_dmabuf, for a device's memory" => %w[
            --use_cuda_bus_id --use_cuda_pcie_mapping --cuda_mem_type --use_data_direct --gpu_touch --use_rocm
            --use_rocm_dmabuf --use_neuron --use_neuron_dmabuf --use_hl --use_mlu --use_mlu_dmabuf --use_musa
            --use_musa_bus_id --use_musa_dmabuf --use_musa_pcie_mapping --use_opencl --opencl_platform_id
            --use_ib_dm_dmabuf
          ],
          "clverbs has no DC transport" => %w[--log_dci_streams --log_active_dci_streams],
          "clverbs has no multicast tests" => %w[-g,--mcg -M,--MGID],
          "clverbs has no rate limiter" => %w[
            --rate_limit --rate_limit_type --rate_units --burst_size --typical_pkt_size --latency_gap
          ],
          "clverbs has no encryption or signature offloads" => %w[
            --aes_xts --encrypt_on_tx --sig_before --sig_offload --aes_block_size --kek_path --credentials_path
            --data_enc_keys_number --data_enc_key_app_path
          ],
          "--json has the figures, with their units" => %w[-w,--limit_bw -y,--limit_msgrate],
          "--verify checks the data" => %w[--data_validation --data_validation_debug --payload_file_path],
          "--bind sets a server's address" => %w[--ipv6 --ipv6-addr],
          "perftest has it, and clverbs does not" => %w[
            -X,--vector -L,--hop_limit -C,--report-cycles -U,--report-unsorted -O,--dualport -W,--report-counters
            --report-both --report-per-port --reversed --force-link --inline_recv --flow_label --retry_count
            --dont_xchg_versions --mmap --mmap-offset --odp --use_old_post_send --mr_per_qp --dlid --wait_destroy
            --recv_post_list --use_ooo --no_lock --use-null-mr --congest_type --write_with_imm --send_with_imm
            --no_enhanced_reorder --unsolicited_write --connectionless --cqe_poll --tph_mem --cpu_id --ph
            --disable_dynamic_polling --no_ddp
          ]
        }.freeze

        # The parser knows them only during the block, which keeps them out of its help.
        def self.enforce(parser)
          parser.new
          FLAGS.each { |reason, flags| flags.each { |flag| refuse(parser, flag.split(","), reason) } }
          yield
        ensure
          parser.remove
        end

        def self.refuse(parser, forms, reason)
          parser.on(*forms[...-1], "#{forms.last}[#{"=" if forms.last.start_with?("--")}VALUE]") do
            raise UsageError, "#{forms.join(" or ")} is not supported: #{reason}"
          end
        end
        private_class_method :refuse
      end
    end
  end
end
