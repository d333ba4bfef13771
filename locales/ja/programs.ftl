programs-installing = conda-forge からインストールしています（初回のみ）: { $packages }…
programs-missing = PATH に { $programs } が見つかりません。micromamba、mamba、conda のいずれかをインストールして再実行するか、次の conda-forge パッケージを手動でインストールしてください: { $packages }
programs-install-failed = { $installer } で conda-forge から { $packages } をインストールできませんでした: { $reason }
programs-not-in-package = { $installer } は完了しましたが、{ $programs } が含まれていません。別の方法でインストールし、PATH に追加してください。
programs-cache-unwritable = キャッシュフォルダー { $folder } に書き込めません: { $reason }。STUCKBOT_CACHE_DIR に書き込み可能なフォルダーを指定してください。
