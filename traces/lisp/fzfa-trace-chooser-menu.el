;;; fzfa-trace-chooser-menu.el --- Read and answer the narrow menu -*- lexical-binding: t; -*-

;;; Commentary:

;; The user finds a source's key by its name, whatever the menu's layout.  Under
;; Ivy the menu is Ivy's own list of actions.

;;; Code:

(eval-when-compile (require 'cl-lib))
(require 'fzfa-trace-chooser-view)

(defvar ivy--actions-list)

(fzfa-trace-defstate fzfa-trace--menus nil
  "What the narrow menu has shown since the last frame.")

(fzfa-trace-defstate fzfa-trace--menu-answer nil
  "The key that the user presses at the next menu, or the name of its source.")

(fzfa-trace-defstate fzfa-trace--menu-text nil
  "What stood in place of the prompt while the last menu waited.")

(fzfa-trace-defstate fzfa-trace--redisplayed nil
  "What stood in place of the prompt at the last `redisplay'.")

(fzfa-trace-defstate fzfa-trace--ivy-actions nil
  "Ivy's list of actions outside the picker.")

(defun fzfa-trace--redisplay ()
  "Note what a redisplay would show in place of the prompt."
  (setq fzfa-trace--redisplayed (and fzfa-trace--view (fzfa-trace--view-buffer fzfa-trace--view) (fzfa-trace--over-prompt))))

(defun fzfa-trace--menu-entry (at text)
  "Return (SHOWN KEY FACE) for the source AT in the menu TEXT, or nil.
SHOWN is the source's own key, or its name if the subject has chosen one."
  (let ((key (fzfa-trace--source-key at :narrow)) (name (fzfa-trace--source-key at :name)) (case-fold-search nil))
    (when (and (or key (not (fzfa-trace--setting-p "internal")))
               (string-match (format "\\(?:\\`\\|[^[:alnum:]]\\)\\(%s\\)[^[:alnum:]]\\{1,4\\}%s"
                                     (if key (regexp-quote key) "[[:alnum:]]")
                                     (if name (concat (regexp-quote name) "\\(?:[^[:alnum:]]\\|\\'\\)") ""))
                             text))
      (list (or key name) (match-string-no-properties 1 text)
            (get-text-property (if name (- (match-end 0) 2) (match-beginning 1)) 'face text)))))

(defun fzfa-trace--answer-menu (&optional prompt)
  "Let the frontend redraw, note the menu with PROMPT, and return the answer's key.
Like Emacs, it does not redisplay for a key that was typed ahead."
  (fzfa-trace--redraw)
  (unless (fzfa-trace--setting-p "typed-ahead")
    (fzfa-trace--redisplay))
  (let* ((text (concat (cl-shiftf fzfa-trace--redisplayed nil) " " prompt))
         (entries (seq-keep (lambda (at) (fzfa-trace--menu-entry at text)) fzfa-trace--offered))
         (faced (seq-filter #'caddr entries))
         (named (seq-find (lambda (at) (equal fzfa-trace--menu-answer (fzfa-trace--source-key at :name))) fzfa-trace--offered)))
    (setq fzfa-trace--menu-text (fzfa-trace--over-prompt))
    (push (list :keys (append (mapcar #'car entries) (and (string-search "<" text) '("<")))
                :current (if (length= faced 1) (caar faced) 'none))
          fzfa-trace--menus)
    (fzfa-trace--answer-key (lambda () (cadr (fzfa-trace--menu-entry named text))))))

(defun fzfa-trace--answer-key (look-up)
  "Return the character of the user's answer.  LOOK-UP gives the key for a name."
  (cond ((equal fzfa-trace--menu-answer "C-g") ?\C-g)
        ((length= fzfa-trace--menu-answer 1) (aref fzfa-trace--menu-answer 0))
        (t (aref (or (funcall look-up) "!") 0))))

(defun fzfa-trace--answer-with (character _read _arguments)
  "Have the user press CHARACTER, and return what a function that reads it does."
  (if (eq character ?\C-g) (signal 'quit nil) character))

(defun fzfa-trace--set-up-menu ()
  "Have the user answer whatever waits for a key."
  (let ((redisplay (symbol-function 'redisplay)))
    (fzfa-trace--set-functions 'redisplay (lambda (&optional force) (fzfa-trace--redisplay) (or noninteractive (funcall redisplay force)))))
  (dolist (name '(read-char read-char-exclusive read-event read-key))
    (let ((read (symbol-function name)))
      (fzfa-trace--set-functions
       name (lambda (&rest arguments)
              ;; The third argument of the first three is a time limit.
              (if (numberp (nth 2 arguments))
                  (apply read arguments)
                (fzfa-trace--answer-with (if (eq (fzfa-trace--frontend-name) 'ivy) (fzfa-trace--ivy-answer) (fzfa-trace--answer-menu (car arguments)))
                                         read arguments)))))))

(defun fzfa-trace--action-source (label)
  "Return the source with the longest name that the LABEL of an Ivy action has."
  (let ((longest 0) found)
    (pcase-dolist (`(,name . ,at) fzfa-trace--names)
      (when (and (length> name longest) (memq at fzfa-trace--offered) (string-search name label))
        (setq longest (length name) found at)))
    found))

(defun fzfa-trace--ivy-keys ()
  "Return the keys of Ivy's actions.  One that fails to name its source is a list."
  (let ((actions (if fzfa-trace--view (bound-and-true-p ivy--actions-list) fzfa-trace--ivy-actions)))
    (mapcar (pcase-lambda (`(,key ,_ ,label))
              (let ((owner (cl-loop for at in fzfa-trace--offered when (equal (fzfa-trace--source-key at :narrow) key) return at))
                    (named (and (not (member key '("<" "other"))) (fzfa-trace--action-source label))))
                (cond ((and owner (not (string-search (or (fzfa-trace--source-key owner :name) "") label)))
                       (mapcar #'fzfa-trace--or-none (list key label)))
                      ((or owner (not named)) (fzfa-trace--or-none key))
                      (t (fzfa-trace--source-key named :name)))))
            (append (plist-get actions t) (plist-get actions 'another-command)))))

(defun fzfa-trace--ivy-answer ()
  "Return the key that the user presses among Ivy's actions."
  (fzfa-trace--answer-key
   (lambda ()
     (car (seq-find (lambda (action)
                      (when-let* ((at (fzfa-trace--action-source (nth 2 action))))
                        (equal (fzfa-trace--source-key at :name) fzfa-trace--menu-answer)))
                    (plist-get ivy--actions-list t))))))

(defun fzfa-trace--ivy-dispatch ()
  "Be `ivy-dispatching-call': run the answer's action, in the user's window."
  (interactive)
  (fzfa-trace--need-ivy)
  (when-let* ((action (assoc (string (fzfa-trace--ivy-answer)) (plist-get ivy--actions-list t))))
    (with-selected-window fzfa-trace--own-window
      (funcall (cadr action) (car (fzfa-trace--rows-on-show))))))

(provide 'fzfa-trace-chooser-menu)
;;; fzfa-trace-chooser-menu.el ends here
