# frozen_string_literal: true

require "etc"

# The programs that the recipes' tests need, and the way to run them: with no network, and not as root.
module Tools
  LMOD = "/usr/share/lmod/lmod/libexec/lmod"
  # As root, the tests build as nobody, who must be able to read the Python and its packages.
  PIP = "/usr/bin/python3 -m venv /tmp/easybuild && /tmp/easybuild/bin/pip install easybuild pycodestyle ruff && " \
        "PATH=$PATH:/tmp/easybuild/bin"
  FIXES = {
    "apt install rpm rpmlint cpio lmod man-db" => ["rpmbuild", "rpmlint", "rpm2cpio", "cpio", LMOD, "man"],
    "apt install util-linux" => %w[unshare setpriv],
    "bin/setup" => %w[cargo rustc],
    PIP => %w[eb pycodestyle ruff]
  }.freeze

  class << self
    # What is missing, each with its fix.
    def problems
      missing = FIXES.filter_map do |fix, names|
        absent = names.reject { |name| find(name) }
        "Not found: #{absent.join(", ")}. Run `#{fix}`." if absent.any?
      end
      missing.any? ? missing : [*obstacle]
    end

    def find(name)
      ENV.fetch("PATH").split(":").map { |folder| File.expand_path(name, folder) }.find { File.executable?(_1) }
    end

    def user = Process.euid.zero? ? Etc.getpwnam("nobody") : Etc.getpwuid

    # setpriv finds its command with root's rights still, hence env.
    def launcher
      return [find("unshare"), "--net", "--map-current-user"] unless Process.euid.zero?

      [find("unshare"), "--net", find("setpriv"), "--reuid=#{user.uid}", "--regid=#{user.gid}", "--clear-groups", "env"]
    end

    def runs?(*command) = system(*launcher, *command, chdir: "/", %i[out err] => File::NULL)

    private

    def obstacle
      return "`#{launcher.join(" ")} true` fails. Allow namespaces, which cut the network off." unless runs?("true")

      "#{user.name} cannot run #{find("eb")}. Run `#{PIP}`." unless runs?(find("pycodestyle"), "--version")
    end
  end
end
